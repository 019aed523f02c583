/* The simple root for plugins, over a game of one move whose scores are given. */
#include "qp-test.h"
#include "qp-thinker.h"

struct QpPosition
{
  QpDeepening deepening;
};

static QpEngine *
create (void)
{
  return NULL;
}

static void
think (QpEngine *engine, const QpPosition *position, QpSearch *search)
{
  QpDeepening deepening = position->deepening;
  QpMeter meter = { search };

  deepening.engine = deepening.meter = &meter;
  qp_deepen (&deepening);
}

static void
keep_report (const QpReport *report, gboolean finished, gpointer kept)
{
  *(QpReport *) kept = *report;
}

static QpReport
run (QpDeepening deepening, QpLimits limits)
{
  static const QpAi ai = { sizeof (QpAi), create, NULL, think };
  QpPosition position = { deepening };
  QpReport report = { 0 };
  QpThinker *thinker = qp_thinker_new (&ai, keep_report, &report);

  qp_thinker_start (thinker, &position, &limits);
  qp_thinker_wait (thinker);
  qp_thinker_free (thinker);
  return report;
}

/* The last move is best from the third depth on, and wins at the fifth. */
static int
score_move (gpointer engine, QpMove move, int depth, int alpha, int beta, QpLine *reply)
{
  qp_meter_tick (engine);
  *reply = (QpLine){ 1, { qp_move_place (9) } };
  if (move != qp_move_place (2))
    return 10 * qp_move_to (move);
  return depth < 3 ? -50 : depth < 5 ? 50 : QP_SCORE_WIN - 5;
}

static QpReport
deepen (int max_depth)
{
  const QpMove moves[] = { qp_move_place (0), qp_move_place (1), qp_move_place (2) };

  return run ((QpDeepening){ sizeof (QpDeepening), score_move, .moves = moves, .n_moves = 3,
                             .max_depth = max_depth, .winrate_scale = 100 },
              (QpLimits){ .nodes = 1000 });
}

static void
test_deepens (void)
{
  QpReport report = deepen (50);

  g_assert_cmpuint (deepen (2).candidates[0].line[0], ==, qp_move_place (1));
  g_assert_cmpuint (deepen (3).candidates[0].line[0], ==, qp_move_place (2));
  g_assert_cmpint (report.depth, ==, 7);
  g_assert_cmpint (report.candidates[0].mate, ==, 3);
  g_assert_cmpuint (report.candidates[0].line[1], ==, qp_move_place (9));
}

static int
prefer_the_last (gpointer engine, QpMove move, int depth, int alpha, int beta, QpLine *reply)
{
  return qp_move_to (move);
}

static void
test_many_moves_and_lines (void)
{
  QpMove moves[QP_MAX_POINTS];
  QpReport report;

  for (QpPoint point = 0; point < QP_MAX_POINTS; point++)
    moves[point] = qp_move_place (point);
  report = run (
    (QpDeepening){ sizeof (QpDeepening), prefer_the_last, .moves = moves, .n_moves = QP_MAX_POINTS,
                   .max_depth = 2, .winrate_scale = 100 },
    (QpLimits){ .nodes = 1000, .lines = 2, .banned = &moves[QP_MAX_POINTS - 1], .n_banned = 1 });
  g_assert_cmpint (report.n_candidates, ==, 2);
  g_assert_cmpuint (report.candidates[0].line[0], ==, moves[QP_MAX_POINTS - 2]);
  g_assert_cmpuint (report.candidates[1].line[0], ==, moves[QP_MAX_POINTS - 3]);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/deepen/follows-the-best-and-stops-at-a-win", test_deepens);
  g_test_add_func ("/deepen/takes-any-number-of-moves-and-keeps-to-the-limits",
                   test_many_moves_and_lines);
  return qp_test_run ();
}
