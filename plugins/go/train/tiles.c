/* batches.h on Intel's AMX tiles under Linux. Products are of
 * bfloat16, which is exact enough to train with and several times as fast. */

#include "batches.h"

#include <immintrin.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LANES 16
#define LINE_BYTES 64
#define TILE_WORDS (LANES * LANES)
#define PANEL 48 /* channels in three tiles */
#define MAX_CHANNELS 96
#define MAX_PLACES 384
#define MARGIN 48

/* An image has a row of zeros above and below, and one zero between its rows,
 * so that each neighbour of a place is at a fixed distance from it. */
static _Alignas(LINE_BYTES) guint16 image[(MAX_PLACES + MARGIN) * MAX_CHANNELS];
static _Alignas(LINE_BYTES) float sums[MAX_PLACES][PANEL];

/* FALSE where the machine has none. */
G_MODULE_EXPORT gboolean start_tiles (void);

gboolean
start_tiles (void)
{
  const int request_permission = 0x1023;
  const int tile_data = 18;

  return syscall (SYS_arch_prctl, request_permission, tile_data) == 0;
}

/* Fetches the @step-th piece of an image. Called between products, it hides the wait for memory. */
static inline void
fetch (const float *from, int step)
{
  for (int i = 0; i < 3; i++)
    __builtin_prefetch (from + (3 * step + i) * LANES, 0, 2);
}

static void
configure (void)
{
  static const struct
  {
    guint8 palette[16];
    guint16 bytes[16];
    guint8 rows[16];
  } shapes = { { 1 }, { 64, 64, 64, 64, 64, 64, 64, 64 }, { 16, 16, 16, 16, 16, 16, 16, 16 } };

  _tile_loadconfig (&shapes);
  memset (image, 0, sizeof image);
}

/* The compiler does not know that loading a tile reads memory. */
static void
settle (void)
{
  __asm__ volatile("" ::: "memory");
}

static int
count_places (int size)
{
  return (size * (size + 1) + 31) / 32 * 32;
}

static void
lay_out (guint16 *to, const float *from, int size, int channels, float least)
{
  for (int row = 0; row < size; row++, to += channels)
    for (int i = 0; i < size * channels; i += LANES, from += LANES, to += LANES)
      _mm256_storeu_si256 ((__m256i *) to, (__m256i) _mm512_cvtneps_pbh (_mm512_max_ps (
                                             _mm512_loadu_ps (from), _mm512_set1_ps (least))));
  settle ();
}

/* Fills sums, and returns the next panel's terms. The three neighbours in a row lie side by side,
 * and are taken as one. */
static const guint32 *
convolve (int size, int channels, const guint32 *terms, const float *const wanted[3])
{
  const guint32 *next = terms;

  for (int place = 0, step = 0; place < size * (size + 1); place += LANES)
    {
      _tile_zero (0);
      _tile_zero (1);
      _tile_zero (2);
      next = terms;
      for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3 * channels; i += 2 * LANES, next += 3 * TILE_WORDS, step++)
          {
            for (int k = 0; k < 3; k++)
              fetch (wanted[k], step);
            _tile_loadd (3, &image[(place + row * (size + 1)) * channels + i], 2 * channels);
            _tile_loadd (4, next, LINE_BYTES);
            _tile_dpbf16ps (0, 3, 4);
            _tile_loadd (5, next + TILE_WORDS, LINE_BYTES);
            _tile_dpbf16ps (1, 3, 5);
            _tile_loadd (6, next + 2 * TILE_WORDS, LINE_BYTES);
            _tile_dpbf16ps (2, 3, 6);
          }
      _tile_stored (0, &sums[place][0], sizeof sums[0]);
      _tile_stored (1, &sums[place][LANES], sizeof sums[0]);
      _tile_stored (2, &sums[place][2 * LANES], sizeof sums[0]);
    }
  settle ();
  return next;
}

void
run_forward (int count, int size, int n_inputs, int n_outputs, const void *weights,
             const float *bias, const float *input, const float *residual, float *output)
{
  configure ();
  for (int n = 0; n < count; n++)
    {
      const guint32 *panel = weights;
      const int start = n * size * size * n_outputs;
      const float *wanted[] = { &input[(n + 1) * size * size * n_inputs], &output[start],
                                residual != NULL ? &residual[start] : &output[start] };

      lay_out (&image[(size + 2) * n_inputs], &input[n * size * size * n_inputs], size, n_inputs,
               0);
      for (int first = 0; first < n_outputs; first += PANEL)
        {
          panel = convolve (size, n_inputs, panel, wanted);
          for (int row = 0, at = start + first; row < size; row++)
            for (int column = 0; column < size; column++, at += n_outputs)
              for (int i = 0; i < PANEL; i += LANES)
                {
                  __m512 sum = _mm512_load_ps (&sums[row * (size + 1) + column][i])
                               + _mm512_loadu_ps (&bias[n * n_outputs + first + i]);

                  if (residual != NULL)
                    sum += _mm512_loadu_ps (&residual[at + i]);
                  _mm512_storeu_ps (&output[at + i], sum);
                }
        }
    }
}

void
run_backward (int count, int size, const void *weights, const float *input, const float *gradient,
              float *output)
{
  configure ();
  for (int n = 0, at = 0; n < count; n++)
    {
      lay_out (&image[(size + 2) * PANEL], &gradient[at], size, PANEL, -G_MAXFLOAT);
      convolve (size, PANEL, weights,
                (const float *[]){ &gradient[at + size * size * PANEL], &input[at], &output[at] });
      for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
          for (int i = 0; i < PANEL; i += LANES, at += LANES)
            {
              __mmask16 active =
                _mm512_cmplt_ps_mask (_mm512_setzero_ps (), _mm512_loadu_ps (&input[at]));

              _mm512_storeu_ps (&output[at],
                                _mm512_maskz_load_ps (active, &sums[row * (size + 1) + column][i]));
            }
    }
}

/* Sums run over places here, and a tile takes two at once: one from each half of the image. */
static void
pair_up (guint32 *restrict to, const guint16 *restrict from, int count, int distance)
{
  for (int i = 0; i < count; i++)
    to[i] = from[i] | (guint32) from[i + distance] << 16;
}

/* The weights are 3 × 3 × outputs × inputs. */
void
run_blame (int count, int size, int n_inputs, const float *input, const float *gradient,
           float *weights, float *bias)
{
  static _Alignas(LINE_BYTES) guint16 errors[MAX_PLACES * PANEL];
  static _Alignas(LINE_BYTES) guint32 pairs[(MAX_PLACES / 2 + MARGIN) * PANEL];
  static _Alignas(LINE_BYTES) guint32 turned[PANEL][MAX_PLACES / 2];
  const int half = count_places (size) / 2;
  const int stride = n_inputs * (int) sizeof (float);

  configure ();
  memset (errors, 0, sizeof errors);
  for (int n = 0; n < count;
       n++, input += size * size * n_inputs, gradient += size * size * PANEL, bias += PANEL)
    {
      lay_out (errors, gradient, size, PANEL, -G_MAXFLOAT);
      pair_up (pairs, errors, half * PANEL, half * PANEL);
      for (int i = 0; i < PANEL; i += LANES)
        {
          __m512 sum = _mm512_setzero_ps ();

          for (int point = 0; point < size * size; point++)
            sum += _mm512_loadu_ps (&gradient[point * PANEL + i]);
          _mm512_storeu_ps (&bias[i], sum);
        }
      for (int i = 0; i < PANEL; i++)
        for (int place = 0; place < half; place++)
          turned[i][place] = pairs[place * PANEL + i];
      lay_out (&image[(size + 2) * n_inputs], input, size, n_inputs, 0);
      pair_up (pairs, image, (half + MARGIN) * n_inputs, half * n_inputs);
      settle ();

      for (int tap = 0, step = 0; tap < 9; tap++)
        for (int i = 0; i < n_inputs; i += LANES)
          {
            float *to = &weights[tap * PANEL * n_inputs + i];

            _tile_loadd (0, to, stride);
            _tile_loadd (1, to + LANES * n_inputs, stride);
            _tile_loadd (2, to + 2 * LANES * n_inputs, stride);
            for (int place = 0; place < half; place += LANES, step++)
              {
                fetch (input + size * size * n_inputs, step);
                fetch (gradient + size * size * PANEL, step);
                _tile_loadd (3, &pairs[(place + tap / 3 * (size + 1) + tap % 3) * n_inputs + i],
                             stride);
                _tile_loadd (4, &turned[0][place], sizeof turned[0]);
                _tile_dpbf16ps (0, 4, 3);
                _tile_loadd (5, &turned[LANES][place], sizeof turned[0]);
                _tile_dpbf16ps (1, 5, 3);
                _tile_loadd (6, &turned[2 * LANES][place], sizeof turned[0]);
                _tile_dpbf16ps (2, 6, 3);
              }
            _tile_stored (0, to, stride);
            _tile_stored (1, to + LANES * n_inputs, stride);
            _tile_stored (2, to + 2 * LANES * n_inputs, stride);
          }
      settle ();
    }
}
