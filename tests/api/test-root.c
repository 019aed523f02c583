/* What the root of a search is left with when it is stopped within a depth. */
#include "qp-test.h"

#include <qp-root.h>

enum
{
  MOVE = 1,
  REPLY = 2,
  LAST_DEPTH = 6,
};

/* At the last depth the score leaps out of the window, and the search in a wider one is stopped. */
static int
score_move (QpRoot *root, QpMove move, int place, int depth, int alpha, int beta, QpLine *reply)
{
  if (root->depth + 1 < LAST_DEPTH)
    {
      *reply = (QpLine){ 1, { REPLY } };
      return 0;
    }
  root->stopped = root->nodes++ > 0;
  return GPOINTER_TO_INT (root->searcher);
}

static int
find_length_after_leap (int score)
{
  g_autofree QpRoot *root = g_new0 (QpRoot, 1);

  root->score_move = score_move;
  root->searcher = GINT_TO_POINTER (score);
  root->window = 10;
  root->decisive = QP_SCORE_PROVEN;
  qp_root_reset (root);
  qp_root_add (root, MOVE);
  while (qp_root_deepen (root))
    g_assert_cmpint (root->depth, <, LAST_DEPTH);
  g_assert_cmpint (root->moves[0].score, ==, score);
  return root->moves[0].line.length;
}

static void
test_line_outlasts_a_leap (void)
{
  g_assert_cmpint (find_length_after_leap (100), ==, 2);
}

static void
test_win_has_no_old_line (void)
{
  g_assert_cmpint (find_length_after_leap (QP_SCORE_WIN - 5), ==, 1);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/root/a-line-outlasts-a-leap", test_line_outlasts_a_leap);
  g_test_add_func ("/root/a-win-has-no-old-line", test_win_has_no_old_line);
  return qp_test_run ();
}
