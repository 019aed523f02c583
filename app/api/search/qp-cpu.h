/* Which vector instructions an engine may use on this processor. */
#pragma once

#include "qp-types.h"

G_BEGIN_DECLS

typedef enum
{
  QP_CPU_SCALAR,   /* chosen only by hand */
  QP_CPU_PORTABLE, /* what the compiler makes of vector types: SSE2 or NEON */
  QP_CPU_AVX2,     /* with FMA and BMI2 */
  QP_CPU_AVX512,   /* F, BW and VL */
} QpCpuLevel;

/* The most that the processor and the system allow. QIPAN_CPU can lower it: "scalar", "portable"
 * or "avx2". */
QP_API QpCpuLevel qp_cpu_get_level (void);

/* These mark a function that is called only at that level or above. */
#if defined(__x86_64__) && defined(__GNUC__)
#define QP_HAVE_X86 1
#define QP_FOR_AVX2 __attribute__ ((target ("avx2,fma,bmi2")))
#define QP_FOR_AVX512 __attribute__ ((target ("avx2,fma,bmi2,avx512f,avx512bw,avx512vl")))
#else
#define QP_HAVE_X86 0
#endif

/* For g_aligned_alloc(): enough for any vector, and a cache line. */
#define QP_ALIGNMENT 64

G_END_DECLS
