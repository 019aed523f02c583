#include "kernels.h"

/* NOLINTBEGIN(readability-duplicate-include) */
#define FOR_TARGET
#define ABREAST 2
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
#undef ABREAST

#define FOR_TARGET QP_FOR_AVX512
#define ABREAST 3
#define NAME(name) name##_avx512
#define LANES 16
#include "kernels-body.h"
#endif
/* NOLINTEND(readability-duplicate-include) */

const Kernels *
kernels_get (QpCpuLevel level)
{
#if QP_HAVE_X86
  if (level >= QP_CPU_AVX2)
    return level == QP_CPU_AVX2 ? &kernels_avx2 : &kernels_avx512;
#endif
  return level == QP_CPU_SCALAR ? &kernels_scalar : &kernels_portable;
}
