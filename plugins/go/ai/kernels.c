#include "kernels.h"

/* NOLINTBEGIN(readability-duplicate-include) */
#define FOR_TARGET
#define NAME(name) name##_scalar
#define LANES 1
#include "kernels-body.h"
#undef NAME
#undef LANES

#define NAME(name) name##_portable
#define LANES 4
#include "kernels-body.h"
#undef NAME
#undef LANES
#undef FOR_TARGET

#if QP_HAVE_X86
#define FOR_TARGET QP_FOR_AVX2
#define NAME(name) name##_avx2
#define LANES 8
#include "kernels-body.h"
#undef NAME
#undef LANES
#undef FOR_TARGET

#define FOR_TARGET QP_FOR_AVX512
#define NAME(name) name##_avx512
#define LANES 16
#include "kernels-body.h"
#endif
/* NOLINTEND(readability-duplicate-include) */

/* The terms of one input's filters for a panel of outputs. Its taps lie @step apart. */
static void
spread_filters (const float *taps, gssize step, float *terms, gssize pitch)
{
  static const float line[SPAN][3] = { { 6, 0, 0 }, { -4, -4, -4 }, { -4, 4, -4 },
                                       { 1, 2, 4 }, { 1, -2, 4 },   { 0, 0, 24 } };

  for (int row = 0; row < SPAN; row++)
    {
      float half[3][PANEL];

      for (gssize k = 0; k < 3; k++)
        for (int i = 0; i < PANEL; i++)
          half[k][i] = (line[row][0] * taps[k * step + i] + line[row][1] * taps[(3 + k) * step + i]
                        + line[row][2] * taps[(6 + k) * step + i])
                       * (1 / 576.0F);
      for (int column = 0; column < SPAN; column++, terms += pitch)
        for (int i = 0; i < PANEL; i++)
          terms[i] = line[column][0] * half[0][i] + line[column][1] * half[1][i]
                     + line[column][2] * half[2][i];
    }
}

float *
lay_out_filters (const float *filters, int side, int n_inputs, int n_outputs)
{
  gssize size = (gssize) n_inputs * n_outputs;
  float *terms = new_floats ((gsize) size * (side == 1 ? 1 : N_TERMS)), *to = terms;

  for (gssize panel = 0; panel < n_outputs; panel += PANEL)
    for (gssize input = 0; input < n_inputs; input++, to += PANEL)
      if (side == 1)
        memcpy (to, filters + input * n_outputs + panel, PANEL * sizeof *to);
      else
        spread_filters (filters + input * n_outputs + panel, size, to, size);
  return terms;
}

const Kernels *
kernels_get (QpCpuLevel level)
{
#if QP_HAVE_X86
  if (level >= QP_CPU_AVX2)
    return level == QP_CPU_AVX2 ? &kernels_avx2 : &kernels_avx512;
#endif
  return level == QP_CPU_SCALAR ? &kernels_scalar : &kernels_portable;
}
