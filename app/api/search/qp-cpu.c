#include "qp-cpu.h"

static QpCpuLevel
ask_processor (void)
{
#if QP_HAVE_X86
  __builtin_cpu_init ();
  if (!__builtin_cpu_supports ("avx2") || !__builtin_cpu_supports ("fma")
      || !__builtin_cpu_supports ("bmi2"))
    return QP_CPU_PORTABLE;
  return __builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512bw")
             && __builtin_cpu_supports ("avx512vl")
           ? QP_CPU_AVX512
           : QP_CPU_AVX2;
#else
  return QP_CPU_PORTABLE;
#endif
}

QpCpuLevel
qp_cpu_get_level (void)
{
  static const char *const names[] = { "scalar", "portable", "avx2" };
  QpCpuLevel most = ask_processor ();

  for (QpCpuLevel level = QP_CPU_SCALAR; level < most; level++)
    if (g_strcmp0 (g_getenv ("QIPAN_CPU"), names[level]) == 0)
      return level;
  return most;
}
