/* The engine's convolution and its gradients, over batches, for kernels.py to load. */
#include "ai/kernels.h"

#include <gmodule.h>

#define FOR_TARGET
#define NAME(name) name##_native
#define LANES (__BIGGEST_ALIGNMENT__ / 4)
#include "ai/kernels-body.h"

/* Images are square, and come @count at a time. @bias has a row for each. */
G_MODULE_EXPORT void run_forward (int count, int size, int n_inputs, int width,
                                  const float *weights, const float *bias, const float *input,
                                  const float *residual, float *output);

/* From the gradient of the output, that of the input. @weights are those of the transpose. */
G_MODULE_EXPORT void run_backward (int count, int size, int width, const float *weights,
                                   const float *input, const float *gradient, float *output);

/* Adds to the gradients of the @weights and of each image's @bias. */
G_MODULE_EXPORT void run_blame (int count, int size, int n_inputs, int width, const float *input,
                                const float *gradient, float *weights, float *bias);

enum
{
  ROOM = 1 << 18 /* floats: the terms of the largest board */
};

_Alignas(QP_ALIGNMENT) static float scratch[2][ROOM];

/* Read in order, an image comes from memory much sooner than tile by tile. */
static const float *
warm (const float *image, gssize length)
{
  for (gssize i = 0; i < length; i += PANEL)
    (void) *(const volatile float *) &image[i];
  return image;
}

void
run_forward (int count, int size, int n_inputs, int width, const float *weights, const float *bias,
             const float *input, const float *residual, float *output)
{
  gssize n_points = (gssize) size * size, length = n_points * width;

  for (gssize i = 0; i < count; i++)
    kernels_native.convolve (
      &(Convolution){ { { size, size },
                        n_inputs,
                        TRUE,
                        warm (input + i * n_points * n_inputs, n_points * n_inputs) },
                      width,
                      weights,
                      bias + i * width,
                      residual != NULL ? warm (residual + i * length, length) : NULL,
                      (float *) warm (output + i * length, length),
                      scratch[0] });
}

void
run_backward (int count, int size, int width, const float *weights, const float *input,
              const float *gradient, float *output)
{
  gssize length = (gssize) size * size * width;

  for (; count > 0; count--, input += length, gradient += length, output += length)
    {
      kernels_native.convolve (
        &(Convolution){ { { size, size }, width, FALSE, warm (gradient, length) },
                        width,
                        weights,
                        NULL,
                        NULL,
                        (float *) warm (output, length),
                        scratch[0] });
      for (gssize i = 0; i < length; i++)
        output[i] = input[i] > 0 ? output[i] : 0;
    }
}

/* The transpose of gather_line(). */
INLINE void
scatter_line (const Vector *in, Vector *out, gssize step)
{
  Vector a = in[0] + in[2], b = in[1] + in[3], c = in[0] + 4 * in[2], d = 2 * in[1] + 8 * in[3];

  out[0] = in[0];
  out[step] = a + b;
  out[2 * step] = a - b;
  out[3 * step] = c + d;
  out[4 * step] = c - d;
  out[5 * step] = in[3];
}

/* Term (1, 1) is the sum over a tile, and so the gradient of the @bias. */
static void
scatter (const float *gradient, QpGrid grid, int width, float *terms, gssize pitch, float *bias)
{
  for (int top = 0; top < grid.rows; top += TILE)
    for (int left = 0; left < grid.columns; left += TILE, terms += width)
      {
        const float *points[TILE * TILE];

        find_points_native (gradient, grid, width, left, top, TILE, points);
        for (int channel = 0; channel < width; channel += LANES)
          {
            Vector line[TILE], half[SPAN][TILE];

            for (int column = 0; column < TILE; column++)
              {
                for (int row = 0; row < TILE; row++)
                  line[row] = *(const Vector *) (points[row * TILE + column] + channel);
                scatter_line (line, &half[0][column], TILE);
              }
            for (gssize row = 0; row < SPAN; row++)
              scatter_line (half[row], (Vector *) (terms + row * SPAN * pitch + channel),
                            pitch / LANES);
            *(Vector *) (bias + channel) += *(Vector *) (terms + (SPAN + 1) * pitch + channel);
          }
      }
}

/* Adds the outer products of each tile's @inputs and @errors. @width is a multiple of 32. */
INLINE void
correlate (const float *inputs, const float *errors, int n_tiles, gssize n_inputs, gssize width,
           float *out)
{
  enum
  {
    ROWS = 4,
    VECTORS = 2
  };

  for (gssize first = 0; first < n_inputs; first += ROWS)
    for (gssize column = 0; column < width; column += (gssize) VECTORS * LANES)
      {
        Vector sums[ROWS][VECTORS] = { { { 0 } } };

        for (gssize tile = 0; tile < n_tiles; tile++)
          for (int row = 0; row < ROWS; row++)
            for (int i = 0; i < VECTORS; i++)
              sums[row][i] += inputs[tile * n_inputs + first + row]
                              * ((const Vector *) (errors + tile * width + column))[i];
        for (int row = 0; row < ROWS; row++)
          for (int i = 0; i < VECTORS; i++)
            ((Vector *) (out + (first + row) * width + column))[i] += sums[row][i];
      }
}

void
run_blame (int count, int size, int n_inputs, int width, const float *input, const float *gradient,
           float *weights, float *bias)
{
  QpGrid grid = { size, size };
  gssize n_points = (gssize) size * size, pitch = (gssize) count_tiles (grid) * width;

  for (gssize i = 0; i < count; i++)
    {
      spread_native ((Image){ grid, n_inputs, TRUE,
                              warm (input + i * n_points * n_inputs, n_points * n_inputs) },
                     scratch[0], pitch);
      scatter (warm (gradient + i * n_points * width, n_points * width), grid, width, scratch[1],
               pitch, bias + i * width);
      for (gssize term = 0; term < N_TERMS; term++)
        correlate (scratch[0] + term * pitch, scratch[1] + term * pitch, count_tiles (grid),
                   n_inputs, width, weights + term * n_inputs * width);
    }
}
