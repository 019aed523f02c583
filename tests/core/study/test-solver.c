/* Problems whose answers every book of shapes gives. Diagrams start at the top left of 19×19. */
#include "qp-solver.h"
#include "qp-test.h"

static QpRecord *
set_up (const char *diagram, char turn)
{
  g_autoptr (GString) black = g_string_new (NULL);
  g_autoptr (GString) white = g_string_new (NULL);
  g_autofree char *sgf = NULL;
  int column = 0, row = 0;

  for (const char *c = diagram; *c != '\0'; c++, column++)
    if (*c == '/')
      column = -1, row++;
    else if (*c != '.')
      g_string_append_printf (*c == 'X' ? black : white, "[%c%c]", 'a' + column, 'a' + row);
  sgf = g_strdup_printf ("(;SZ[19]AB%sAW%sPL[%c])", black->str, white->str, turn);
  return qp_test_import (sgf);
}

static QpSolution
solve (const QpRecord *record, QpTask task, QpLimits limits)
{
  g_auto (QpOwnedPosition) problem =
    qp_owned_position_copy (qp_record_get_game (record), qp_record_get_position (record));
  QpSolution solution;

  g_assert_true (qp_solve (problem, &task, &limits, NULL, &solution, NULL));
  return solution;
}

static void
test_shapes (void)
{
  static const struct
  {
    const char *name, *diagram;
    char turn;
    const char *result, *moves;
  } shapes[] = {
    { "three", "...OX/OOOOX/XXXXX", 'B', "kill", "B19" },
    { "three", "...OX/OOOOX/XXXXX", 'W', "live", "B19" },
    { "square four", "..OX/..OX/OOOX/XXXX", 'W', NULL, NULL },
    { "bulky five", "...OX/..OOX/OOOXX/XXXX", 'B', "kill", "B19" },
    { "six in the corner", "...OX/...OX/OOOOX/XXXXX", 'B', "kill", "B18" },
    { "the same with a liberty", "...O.X/...OXX/OOOOX/XXXXX", 'B', "ko", "B19" },
    { "the same with two", "...O.X/...O.X/OOOOXX/XXXXX", 'B', NULL, NULL },
    { "a ko that takes three threats", ".X.XO/X.X.O/OXOOO/.OOO/.O", 'W', "ko", NULL },
    { "open L group", "....../..OX.X/OOOX/XXXX", 'W', NULL, NULL },
    { "making seki", ".X.X.OX/OOOOOOX/XXXXXXX", 'B', "seki", "C19" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (QpRecord) record = set_up (shapes[i].diagram, shapes[i].turn);
      QpSolution solution =
        solve (record, (QpTask){ NULL, QP_POINT_NONE }, (QpLimits){ .nodes = 300 });

      g_test_message ("%s", shapes[i].name);
      g_assert_cmpint (solution.proven, ==, !g_str_has_prefix (shapes[i].name, "open"));
      g_assert_cmpstr (solution.result, ==, shapes[i].result);
      if (shapes[i].moves != NULL)
        g_assert_cmpuint (solution.line[0], ==, qp_test_move (record, shapes[i].moves));
    }
}

static void
test_groups (void)
{
  static const char *const cases[][2] = {
    { ".O.OX/OOOOX/XXXXX", "These stones are alive" },
    { "..OX/OOOX/XXXX", "These stones are dead" },
    { "...OX/OOOOX/XXXXX", "These stones live only if their owner plays first" },
    { ".XXX.OX/OOOOOOX/XXXXXXX", "These stones are alive, in seki at the worst" },
    { "...O.X/...OXX/OOOOX/XXXXX", "These stones depend on a ko" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = set_up (cases[i][0], 'B');
      QpPoint stone = (QpPoint) (strchr (cases[i][0], 'O') - cases[i][0]);
      QpSolution solution = solve (record, (QpTask){ NULL, stone }, (QpLimits){ .nodes = 300 });

      g_assert_cmpstr (solution.verdict, ==, cases[i][1]);
      g_assert_true (solution.at_stake[stone]);
    }
}

/* There is a problem in each of two far corners. */
static void
test_region (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;SZ[19]AW[ab:db][da][pr:sr][ps]AB[ac:ec][ea:eb][oq:sq][or:os]PL[B])");
  guint8 region[QP_MAX_POINTS];

  qp_fill_region ((QpGrid){ 19, 19 }, 0, 6 * 19 + 6, region);
  g_assert_cmpuint (
    solve (record, (QpTask){ region, QP_POINT_NONE }, (QpLimits){ .nodes = 100 }).line[0], ==,
    qp_test_move (record, "B19"));
  qp_fill_region ((QpGrid){ 19, 19 }, 360, 12 * 19 + 12, region);
  g_assert_cmpuint (
    solve (record, (QpTask){ region, QP_POINT_NONE }, (QpLimits){ .time_ms = 60000, .threads = 2 })
      .line[0],
    ==, qp_test_move (record, "S1"));
}

static void
test_empty_board (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9", "");
  QpSolution solution = solve (record, (QpTask){ NULL, QP_POINT_NONE }, (QpLimits){ .nodes = 20 });

  g_assert_null (solution.result);
  g_assert_false (solution.proven);
  g_assert_cmpint (solution.length, ==, 0);
}

static void
test_other_games (void)
{
  static const char *const cases[][2] = {
    { "4k4/R8/1R7/9/9/9/9/9/9/3K5 w - - 0 1\n", "win" },
    { "(;GM[4]AB[hh][ih][jh]AW[cc][dc][oo]PL[B])", "win" },
    { "(;GM[4];B[hh];W[hi])", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = qp_test_import (cases[i][0]);
      QpSolution solution =
        solve (record, (QpTask){ NULL, QP_POINT_NONE }, (QpLimits){ QP_MAX_LEVEL, .nodes = 2000 });

      g_assert_cmpstr (solution.result, ==, cases[i][1]);
      g_assert_cmpint (solution.proven, ==, cases[i][1] != NULL);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/solver/shapes", test_shapes);
  g_test_add_func ("/solver/groups", test_groups);
  g_test_add_func ("/solver/region", test_region);
  g_test_add_func ("/solver/empty-board", test_empty_board);
  g_test_add_func ("/solver/other-games", test_other_games);
  return qp_test_run ();
}
