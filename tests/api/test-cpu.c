#include "qp-test.h"

static void
test_level_can_only_be_lowered (void)
{
  QpCpuLevel most;

  g_unsetenv ("QIPAN_CPU");
  most = qp_cpu_get_level ();
  g_assert_cmpint (most, >=, QP_CPU_PORTABLE);
  g_setenv ("QIPAN_CPU", "scalar", TRUE);
  g_assert_cmpint (qp_cpu_get_level (), ==, QP_CPU_SCALAR);
  g_setenv ("QIPAN_CPU", "avx2", TRUE);
  g_assert_cmpint (qp_cpu_get_level (), ==, MIN (most, QP_CPU_AVX2));
  g_setenv ("QIPAN_CPU", "abacus", TRUE);
  g_assert_cmpint (qp_cpu_get_level (), ==, most);
}

#if QP_HAVE_X86
typedef int Lanes __attribute__ ((vector_size (32)));

QP_FOR_AVX2 G_NO_INLINE static Lanes
twice (Lanes lanes)
{
  return lanes + lanes;
}

/* On Windows the vector is passed through the stack, which MinGW aligns to 16 bytes only. */
QP_FOR_AVX2 G_NO_INLINE static int
sum_twice (const Lanes *lanes)
{
  Lanes (*volatile call) (Lanes) = twice;
  Lanes doubled = call (*lanes);
  int sum = 0;

  for (int i = 0; i < 8; i++)
    sum += doubled[i];
  return sum;
}

static gpointer
sum_at_each_depth (gpointer lanes)
{
  for (int i = 0; i < 4; i++)
    {
      volatile char *padding = g_alloca (16);

      padding[0] = 0;
      g_assert_cmpint (sum_twice (lanes), ==, 72);
    }
  return NULL;
}

static void
test_vectors_in_a_thread (void)
{
  Lanes *lanes = g_aligned_alloc (1, QP_ALIGNMENT, QP_ALIGNMENT);

  g_assert_cmpuint ((guintptr) lanes % QP_ALIGNMENT, ==, 0);
  for (int i = 0; i < 8; i++)
    ((int *) lanes)[i] = i + 1;

  if (qp_cpu_get_level () >= QP_CPU_AVX2)
    g_thread_join (g_thread_new ("vectors", sum_at_each_depth, lanes));
  else
    g_test_skip ("This processor has no AVX2");
  g_aligned_free (lanes);
}
#endif

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
#if QP_HAVE_X86
  g_test_add_func ("/cpu/vectors-in-a-thread", test_vectors_in_a_thread);
#endif
  g_test_add_func ("/cpu/level-can-only-be-lowered", test_level_can_only_be_lowered);
  return qp_test_run ();
}
