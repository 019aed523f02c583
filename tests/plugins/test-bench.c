/* Each engine's signature, so that no change to a search goes unnoticed. After one that is meant to
 * alter it, such as a new network, take the new value from
 *
 *     QIPAN_CPU=portable qipan-cli bench --signature GAME
 */
#include "qp-child.h"
#include "qp-test.h"

typedef struct
{
  const char *game;
  const char *signature;
  gboolean floats; /* whose sums depend on the instructions, the compiler and the C library */
} Engine;

static const Engine engines[] = {
  { "go", "365fb781", TRUE },
  { "gomoku", "d3445fbc" },
  { "reversi", "14ceee05" },
  { "xiangqi", "43a11552" },
};

static char *
bench (const char *game, const char *flag)
{
  g_autoptr (QpChild) child =
    qp_child_start ((const char *[]){ g_getenv ("QP_TEST_CLI"), "bench", game, flag, NULL }, NULL);

  return qp_child_read (child, G_MAXINT64, NULL);
}

static void
test_signature (gconstpointer data)
{
  const Engine *engine = data;
  g_autofree char *expected = g_strdup_printf ("%s: signature %s", engine->game, engine->signature);

#if !defined(__x86_64__) || !defined(__GLIBC__)
  if (engine->floats)
    {
      g_test_skip ("the signature is that of x86-64 with glibc");
      return;
    }
#endif
  g_setenv ("QIPAN_CPU", engine->floats ? "portable" : "", TRUE);
  assert_text (bench (engine->game, "--signature"), expected);
}

static void
test_timing (void)
{
  g_autofree char *line = bench ("reversi", NULL);

  g_assert_true (g_regex_match_simple (
    "^reversi: \\d+ nodes, \\d+ nodes/s, depth \\d+, move [a-h][1-8], signature [0-9a-f]{8}$", line,
    0, 0));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (engines); i++)
    {
      g_autofree char *path = g_strconcat ("/bench/signature/", engines[i].game, NULL);

      g_test_add_data_func (path, &engines[i], test_signature);
    }
  g_test_add_func ("/bench/times-a-search", test_timing);
  return qp_test_run ();
}
