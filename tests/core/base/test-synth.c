#include "qp-synth.h"
#include "qp-test.h"

static void
test_sounds (void)
{
  for (QpSound sound = 0; sound < QP_N_SOUNDS; sound++)
    {
      g_autoptr (GBytes) bytes = qp_synthesize (sound);
      const gint16 *samples = g_bytes_get_data (bytes, NULL);
      gsize count = g_bytes_get_size (bytes) / sizeof *samples;
      int peak = 0;

      for (gsize i = 0; i < count; i++)
        peak = MAX (peak, ABS (samples[i]));
      g_assert_true (peak > 3000 && peak < 28000);
      g_assert_true (samples[0] == 0 && ABS (samples[count - 1]) < 100);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/synth/audible-unclipped-and-silent-at-both-ends", test_sounds);
  return qp_test_run ();
}
