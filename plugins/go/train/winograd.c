/* batches.h by the engine's own convolution. */
#include "batches.h"

#include "ai/kernels.h"

#define FOR_TARGET
#define NAME(name) name##_native
#define LANES (__BIGGEST_ALIGNMENT__ / 4)
#define ABREAST (LANES == PANEL ? 3 : 2)
#include "ai/kernels-body.h"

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
run_forward (int count, int size, int n_inputs, int n_outputs, const void *weights,
             const float *bias, const float *input, const float *residual, float *output)
{
  gssize n_points = (gssize) size * size;

  for (gssize i = 0; i < count; i++)
    kernels_native.convolve (&(Convolution){
      { size, size },
      n_inputs,
      n_outputs,
      TRUE,
      weights,
      bias + i * n_outputs,
      warm (input + i * n_points * n_inputs, n_points * n_inputs),
      residual != NULL ? warm (residual + i * n_points * n_outputs, n_points * n_outputs) : NULL,
      (float *) warm (output + i * n_points * n_outputs, n_points * n_outputs),
      scratch[0] });
}

void
run_backward (int count, int size, const void *weights, const float *input, const float *gradient,
              float *output)
{
  _Alignas(QP_ALIGNMENT) static const float none[WIDTH];
  gssize length = (gssize) size * size * WIDTH;

  for (; count > 0; count--, input += length, gradient += length, output += length)
    {
      kernels_native.convolve (&(Convolution){ { size, size },
                                               WIDTH,
                                               WIDTH,
                                               FALSE,
                                               weights,
                                               none,
                                               warm (gradient, length),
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
scatter (const float *gradient, QpGrid grid, float *terms, gssize pitch, float *bias)
{
  for (int top = 0; top < grid.rows; top += TILE)
    for (int left = 0; left < grid.columns; left += TILE, terms += WIDTH)
      {
        const float *points[TILE * TILE];

        find_points_native (gradient, grid, WIDTH, left, top, TILE, points);
        for (int channel = 0; channel < WIDTH; channel += LANES)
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

/* Adds the outer products of each tile's @inputs and @errors. */
INLINE void
correlate (const float *inputs, const float *errors, int n_tiles, gssize n_inputs, float *out)
{
  enum
  {
    ROWS = 4,
    VECTORS = 3
  };

  for (gssize first = 0; first < n_inputs; first += ROWS)
    for (gssize column = 0; column < WIDTH; column += (gssize) VECTORS * LANES)
      {
        Vector sums[ROWS][VECTORS] = { { { 0 } } };

        for (gssize tile = 0; tile < n_tiles; tile++)
          for (int row = 0; row < ROWS; row++)
            for (int i = 0; i < VECTORS; i++)
              sums[row][i] += inputs[tile * n_inputs + first + row]
                              * ((const Vector *) (errors + tile * WIDTH + column))[i];
        for (int row = 0; row < ROWS; row++)
          for (int i = 0; i < VECTORS; i++)
            ((Vector *) (out + (first + row) * WIDTH + column))[i] += sums[row][i];
      }
}

void
run_blame (int count, int size, int n_inputs, const float *input, const float *gradient,
           float *weights, float *bias)
{
  QpGrid grid = { size, size };
  gssize n_points = (gssize) size * size, pitch = (gssize) count_tiles (grid) * WIDTH;

  for (gssize i = 0; i < count; i++)
    {
      spread_native (
        &(Convolution){ grid, n_inputs, .rectifies = TRUE,
                        .input = warm (input + i * n_points * n_inputs, n_points * n_inputs) },
        scratch[0], pitch);
      scatter (warm (gradient + i * n_points * WIDTH, n_points * WIDTH), grid, scratch[1], pitch,
               bias + i * WIDTH);
      for (gssize term = 0; term < N_TERMS; term++)
        correlate (scratch[0] + term * pitch, scratch[1] + term * pitch, count_tiles (grid),
                   n_inputs, weights + term * n_inputs * WIDTH);
    }
}
