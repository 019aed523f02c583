#include "kernels.h"

#if QP_HAVE_X86
#include <immintrin.h>
#endif

static void
add_scalar (gint16 *sum, const gint16 *start, const gint16 *const *rows, int n_rows)
{
  memcpy (sum, start, N_HIDDEN * sizeof *sum);
  for (int row = 0; row < n_rows; row++)
    for (int i = 0; i < N_HIDDEN; i++)
      sum[i] = (gint16) (sum[i] + rows[row][i]);
}

static void
change_scalar (gint16 *after, const gint16 *before, const gint16 *added, const gint16 *removed,
               const gint16 *taken)
{
  for (int i = 0; i < N_HIDDEN; i++)
    after[i] = (gint16) (before[i] + added[i] - removed[i] - (taken != NULL ? taken[i] : 0));
}

static int
weigh_scalar (const gint16 *inputs, const gint16 *weights)
{
  int sum = 0;

  for (int i = 0; i < N_HIDDEN; i++)
    sum += CLAMP (inputs[i], 0, HIDDEN_ONE) * CLAMP (inputs[i], 0, HIDDEN_ONE) * weights[i];
  return sum;
}

/* The same two for vectors of any width. Eight at a time stay in registers. */
#define DEFINE_SUMS(name, bytes, target)                                                           \
  typedef guint16 Lanes_##name __attribute__ ((vector_size (bytes), may_alias));                   \
                                                                                                   \
  target static void add_##name (gint16 *sum, const gint16 *start, const gint16 *const *rows,      \
                                 int n_rows)                                                       \
  {                                                                                                \
    for (int at = 0; at < N_HIDDEN; at += 8 * (bytes) / 2)                                         \
      {                                                                                            \
        Lanes_##name lanes[8];                                                                     \
                                                                                                   \
        _Pragma ("GCC unroll 8") for (int i = 0; i < 8; i++) lanes[i] =                            \
          ((const Lanes_##name *) (start + at))[i];                                                \
        for (int row = 0; row < n_rows; row++)                                                     \
          _Pragma ("GCC unroll 8") for (int i = 0; i < 8; i++) lanes[i] +=                         \
            ((const Lanes_##name *) (rows[row] + at))[i];                                          \
        _Pragma ("GCC unroll 8") for (int i = 0; i < 8; i++) ((Lanes_##name *) (sum + at))[i] =    \
          lanes[i];                                                                                \
      }                                                                                            \
  }                                                                                                \
                                                                                                   \
  target static void change_##name (gint16 *after, const gint16 *before, const gint16 *added,      \
                                    const gint16 *removed, const gint16 *taken)                    \
  {                                                                                                \
    _Pragma ("GCC unroll 8") for (int i = 0; i < N_HIDDEN; i += (bytes) / 2)                       \
    {                                                                                              \
      Lanes_##name lanes = *(const Lanes_##name *) (before + i)                                    \
                           + *(const Lanes_##name *) (added + i)                                   \
                           - *(const Lanes_##name *) (removed + i);                                \
                                                                                                   \
      if (taken != NULL)                                                                           \
        lanes -= *(const Lanes_##name *) (taken + i);                                              \
      *(Lanes_##name *) (after + i) = lanes;                                                       \
    }                                                                                              \
  }

DEFINE_SUMS (portable, 16, )

static int
weigh_portable (const gint16 *inputs, const gint16 *weights)
{
  typedef gint16 Narrow __attribute__ ((vector_size (16), may_alias));
  typedef gint32 Wide __attribute__ ((vector_size (32)));
  Wide sums = { 0 };
  int sum = 0;

  for (int i = 0; i < N_HIDDEN; i += 8)
    {
      Narrow input = *(const Narrow *) (inputs + i);

      input = ((input & (input > 0)) | (input > HIDDEN_ONE)) & HIDDEN_ONE;
      sums += __builtin_convertvector(input * *(const Narrow *) (weights + i), Wide)
              * __builtin_convertvector(input, Wide);
    }
  for (int i = 0; i < 8; i++)
    sum += sums[i];
  return sum;
}

#if QP_HAVE_X86
DEFINE_SUMS (avx2, 32, QP_FOR_AVX2)
DEFINE_SUMS (avx512, 64, QP_FOR_AVX512)

/* NOLINTBEGIN(portability-simd-intrinsics): no vector type has the multiply that adds pairs */
QP_FOR_AVX2 static int
weigh_avx2 (const gint16 *inputs, const gint16 *weights)
{
  __m256i sums = _mm256_setzero_si256 ();
  __m128i half;

#pragma GCC unroll 8
  for (int i = 0; i < N_HIDDEN; i += 16)
    {
      __m256i input = _mm256_min_epi16 (
        _mm256_max_epi16 (*(const __m256i *) (inputs + i), _mm256_setzero_si256 ()),
        _mm256_set1_epi16 (HIDDEN_ONE));

      sums = _mm256_add_epi32 (
        sums,
        _mm256_madd_epi16 (_mm256_mullo_epi16 (input, *(const __m256i *) (weights + i)), input));
    }
  half = _mm_add_epi32 (_mm256_castsi256_si128 (sums), _mm256_extracti128_si256 (sums, 1));
  half = _mm_hadd_epi32 (half, half);
  return _mm_cvtsi128_si32 (_mm_hadd_epi32 (half, half));
}

QP_FOR_AVX512 static int
weigh_avx512 (const gint16 *inputs, const gint16 *weights)
{
  __m512i sums = _mm512_setzero_si512 ();

#pragma GCC unroll 8
  for (int i = 0; i < N_HIDDEN; i += 32)
    {
      __m512i input = _mm512_min_epi16 (
        _mm512_max_epi16 (_mm512_load_si512 (inputs + i), _mm512_setzero_si512 ()),
        _mm512_set1_epi16 (HIDDEN_ONE));

      sums = _mm512_add_epi32 (
        sums,
        _mm512_madd_epi16 (_mm512_mullo_epi16 (input, _mm512_load_si512 (weights + i)), input));
    }
  return _mm512_reduce_add_epi32 (sums);
}
/* NOLINTEND(portability-simd-intrinsics) */
#endif

const Kernels *
kernels_get (QpCpuLevel level)
{
  static const Kernels sets[] = {
    [QP_CPU_SCALAR] = { add_scalar, change_scalar, weigh_scalar },
    [QP_CPU_PORTABLE] = { add_portable, change_portable, weigh_portable },
#if QP_HAVE_X86
    [QP_CPU_AVX2] = { add_avx2, change_avx2, weigh_avx2 },
    [QP_CPU_AVX512] = { add_avx512, change_avx512, weigh_avx512 },
#endif
  };

  return &sets[MIN (level, G_N_ELEMENTS (sets) - 1)];
}
