/* Replays what the fuzzers have found, and every truncation of each sample. */
#include "check.h"
#include "qp-test.h"

static void
check_folder (const char *variable, gboolean found)
{
  g_autoptr (GDir) dir = g_dir_open (g_getenv (variable), 0, NULL);
  int count = 0;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL; count++)
    {
      g_autofree char *path = g_build_filename (g_getenv (variable), name, NULL);
      g_autofree char *target = found ? g_strndup (name, strcspn (name, "-")) : g_strdup ("any");
      g_autofree char *data = NULL;
      gsize size;

      g_assert_true (g_file_get_contents (path, &data, &size, NULL));
      for (gsize length = found ? size : 0; length <= size; length++)
        check_input (g_str_has_suffix (name, ".lan") ? "lan" : target, (const guint8 *) data,
                     length);
    }
  g_assert_cmpint (count, >, 0);
}

static void
test_found (void)
{
  check_folder ("QP_TEST_FOUND", TRUE);
}

static void
test_truncations (void)
{
  check_folder ("QP_TEST_SAMPLES", FALSE);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/fuzz/what-was-found", test_found);
  g_test_add_func ("/fuzz/samples-cut-anywhere", test_truncations);
  return qp_test_run ();
}
