#include "kernels.h"

/* A line of a point that a stone lies on. */
typedef struct
{
  guint32 *window;
  guint32 change;
  guint16 cell;
  guint16 kind; /* straight or diagonal */
} Touch;

enum
{
  MAX_TOUCHES = 8 * SHORT_REACH
};

G_ALWAYS_INLINE static inline int
list_touches (Network *network, int stone, Touch *touches)
{
  int color = stone % 4, count = 0;
  guint32 digit = (guint32) (color | other_color (color) << 16);

#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
#pragma GCC unroll 9
    for (int offset = -SHORT_REACH; offset <= SHORT_REACH; offset++)
      if (offset != 0)
        {
          int cell = stone / 4 - offset * directions[i];

          touches[count] = (Touch){ &network->windows[i][cell],
                                    digit * (guint32) weigh_stone (SHORT_REACH, offset, 1),
                                    (guint16) cell, (guint16) (i / 2) };
          count += network->empty[cell];
        }
  return count;
}

/* Each width supplies the multiply that adds pairs, the clipping and the sum of the lanes. */
#define NAME(name) name##_portable
#define TARGET_WIDTH 16
#define FOR_TARGET
#define MULTIPLY(a, b)                                                                             \
  (((Wide) ((Sums) (a) << 16) >> 16) * ((Wide) ((Sums) (b) << 16) >> 16)                           \
   + ((Wide) (a) >> 16) * ((Wide) (b) >> 16))
#define CLIP(a) (((a) & ((a) > 0) & ((a) < VALUE_ONE)) | (((a) >= VALUE_ONE) & VALUE_ONE))
#define TOTAL(a) ((a)[0] + (a)[1] + (a)[2] + (a)[3])
#include "kernels-body.h"

#if QP_HAVE_X86
#include <immintrin.h>

/* NOLINTBEGIN(portability-simd-intrinsics,readability-duplicate-include) */
QP_FOR_AVX2 static inline int
add_lanes (__m256i lanes)
{
  __m128i half =
    _mm_add_epi32 (_mm256_castsi256_si128 (lanes), _mm256_extracti128_si256 (lanes, 1));

  half = _mm_add_epi32 (half, _mm_shuffle_epi32 (half, 0x4e));
  return _mm_cvtsi128_si32 (_mm_add_epi32 (half, _mm_shuffle_epi32 (half, 0xb1)));
}

#define NAME(name) name##_avx2
#define TARGET_WIDTH 32
#define FOR_TARGET QP_FOR_AVX2
#define MULTIPLY(a, b) _mm256_madd_epi16 ((__m256i) (a), (__m256i) (b))
#define CLIP(a)                                                                                    \
  _mm256_min_epi16 (_mm256_max_epi16 ((__m256i) (a), _mm256_setzero_si256 ()),                     \
                    _mm256_set1_epi16 (VALUE_ONE))
#define TOTAL(a) add_lanes ((__m256i) (a))
#include "kernels-body.h"

#define NAME(name) name##_avx512
#define TARGET_WIDTH 64
#define FOR_TARGET QP_FOR_AVX512
#define MULTIPLY(a, b) _mm512_madd_epi16 ((__m512i) (a), (__m512i) (b))
#define CLIP(a)                                                                                    \
  _mm512_min_epi16 (_mm512_max_epi16 ((__m512i) (a), _mm512_setzero_si512 ()),                     \
                    _mm512_set1_epi16 (VALUE_ONE))
#define TOTAL(a) _mm512_reduce_add_epi32 ((__m512i) (a))
#include "kernels-body.h"
/* NOLINTEND(portability-simd-intrinsics,readability-duplicate-include) */
#endif

const Kernels *
kernels_get (QpCpuLevel level)
{
#if QP_HAVE_X86
  if (level >= QP_CPU_AVX2)
    return level == QP_CPU_AVX2 ? &kernels_avx2 : &kernels_avx512;
#endif
  return &kernels_portable;
}
