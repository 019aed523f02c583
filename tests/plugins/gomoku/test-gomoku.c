/* Diagrams are rows joined by "/", laid in the middle of a 15×15 board. X is black, O white, and
 * "!" an empty point that renju forbids. */
#include "qp-test.h"

enum
{
  SIZE = 15,
  MARGIN = 2
};

static void
assert_forbidden (const char *diagram)
{
  g_auto (GStrv) rows = g_strsplit (diagram, "/", -1);
  g_autoptr (GString) sgf = g_string_new ("(;GM[4]RU[renju]");
  g_autoptr (QpRecord) record = NULL;
  g_autoptr (QpScene) scene = NULL;
  guint8 expected[SIZE * SIZE] = { 0 }, marked[SIZE * SIZE] = { 0 };
  const QpMark *marks;
  guint n_marks;

  for (int row = 0; rows[row] != NULL; row++)
    for (int column = 0; rows[row][column] != '\0'; column++)
      {
        char c = rows[row][column];

        expected[(row + MARGIN) * SIZE + column + MARGIN] = c == '!';
        if (c == 'X' || c == 'O')
          g_string_append_printf (sgf, "A%c[%c%c]", c == 'X' ? 'B' : 'W', 'a' + column + MARGIN,
                                  'a' + row + MARGIN);
      }

  record = qp_test_import (g_string_append_c (sgf, ')')->str);
  scene = qp_record_build_scene (record, 0);
  marks = qp_scene_get_marks (scene, &n_marks);
  for (guint i = 0; i < n_marks; i++)
    marked[marks[i].point] = marks[i].kind == QP_MARK_FORBIDDEN;

  for (QpPoint point = 0; point < SIZE * SIZE; point++)
    {
      gboolean empty = qp_scene_get_piece (scene, point).kind == 0;

      if (marked[point] != expected[point])
        g_error ("Column %d, row %d of %s", point % SIZE - MARGIN, point / SIZE - MARGIN, diagram);
      g_assert_cmpint (qp_game_is_legal (qp_record_get_game (record),
                                         qp_record_get_position (record), qp_move_place (point)),
                       ==, empty && !expected[point]);
    }
}

static void
test_double_three (void)
{
  assert_forbidden ("..!XX/" //
                    "..X../" //
                    "..X..");
}

static void
test_blocked_three (void)
{
  assert_forbidden ("...XXO/" //
                    "..X.../" //
                    "..X...");
}

static void
test_fours (void)
{
  assert_forbidden ("X.X!X.X");
  assert_forbidden ("OXXX!/" //
                    "....X/" //
                    "....X/" //
                    "....X/" //
                    "....O");

  /* A four with a three is how Black wins. */
  assert_forbidden ("OXXX./" //
                    "....X/" //
                    "....X");
}

static void
test_overline (void)
{
  assert_forbidden ("XXX!XX");
}

static void
test_five_overrides (void)
{
  g_autoptr (QpRecord) six = qp_test_import ("(;GM[4]RU[renju]AB[eh:gh][ih:jh][hi:hk])");
  g_autoptr (QpRecord) five_too = qp_test_import ("(;GM[4]RU[renju]AB[eh:gh][ih:jh][hi:hl])");

  assert_refused (six, "h8", "six or more");
  qp_test_play (five_too, "h8");
  g_assert_cmpint (qp_test_outcome (five_too).winner, ==, QP_SIDE_FIRST);
}

/* With h8, the row across can become a straight four only on e8, the "?" below. It is a three only
 * if Black may play there, which the stones in @extra may forbid.
 *
 *   . ? X X * . O
 *   . . . . X . .
 *   . . . . X . .  */
static gboolean
allows_h8 (const char *extra)
{
  g_autofree char *sgf = g_strdup_printf ("(;GM[4]RU[renju]AW[jh]AB[fh][gh][hi][hj]%s)", extra);
  g_autoptr (QpRecord) record = qp_test_import (sgf);

  return qp_record_play (record, qp_test_move (record, "h8"), NULL);
}

static void
test_false_three (void)
{
  g_assert_false (allows_h8 (""));
  g_assert_true (allows_h8 ("[ee:eg][ei:ej]")); /* e8 would be an overline */
  g_assert_true (allows_h8 ("[ee:eg]"));        /* or two fours */
}

static void
test_recursive_three (void)
{
  g_assert_true (allows_h8 ("[ef][eg][fg][gf]AW[ej]")); /* e8 would be two threes */

  /* Unless one of those is false in its turn: e11, which would extend it, is an overline. */
  g_assert_false (allows_h8 ("[ef][eg][fg][gf][ae:de][fe]AW[ej]"));
}

static QpSide
get_winner (const char *rules, const char *moves)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", rules, moves);

  return qp_test_outcome (record).phase == QP_PHASE_OVER ? qp_test_outcome (record).winner
                                                         : QP_SIDE_NONE;
}

#define BLACK_SIX "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1"
#define WHITE_SIX "a9 a1 c9 b1 e9 c1 g9 e1 i9 f1 k9 d1"

static void
test_five (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "", "a1 a9 b2 c9 d4 e9 e5 g9 c3");
  g_autoptr (QpScene) scene = qp_record_build_scene (record, 9);
  guint n_marks;
  const QpMark *line = &qp_scene_get_marks (scene, &n_marks)[1];

  g_assert_cmpint (qp_test_outcome (record).winner, ==, QP_SIDE_FIRST);
  g_assert_true (n_marks == 2 && line->kind == QP_MARK_LINE);
  g_assert_cmpint (MIN (line->point, line->end), ==, 10 * SIZE + 4);
  g_assert_cmpint (MAX (line->point, line->end), ==, 14 * SIZE);
  assert_refused (record, "h8", "game is over");
}

static void
test_six (void)
{
  g_assert_cmpint (get_winner ("rules=freestyle", BLACK_SIX), ==, QP_SIDE_FIRST);
  g_assert_cmpint (get_winner ("rules=standard", BLACK_SIX), ==, QP_SIDE_NONE);
  g_assert_cmpint (get_winner ("rules=standard", WHITE_SIX), ==, QP_SIDE_NONE);
  g_assert_cmpint (get_winner ("rules=renju", WHITE_SIX), ==, QP_SIDE_SECOND);
}

static void
test_no_wrapping (void)
{
  g_assert_cmpint (get_winner ("size=25", "w5 a9 x5 c9 y5 e9 a4 g9 b4"), ==, QP_SIDE_NONE);
}

static void
test_full_board (void)
{
  g_autoptr (QpRecord) record = qp_test_start (
    "gomoku", "size=5", "a1 b1 d1 c1 e1 a2 b2 d2 c2 e2 a3 b3 d3 c3 e3 a4 b4 d4 c4 e4 a5 b5 d5 c5");

  assert_refused (record, "pass", "no passing");
  qp_test_play (record, "e5");
  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_OVER);
  g_assert_cmpint (qp_test_outcome (record).winner, ==, QP_SIDE_NONE);
}

static void
test_recorded_foul (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;GM[4]RU[Renju]AB[fh][gh][hi][hj];B[hh])");

  g_assert_cmpint (qp_test_outcome (record).winner, ==, QP_SIDE_SECOND);
  assert_contains (g_ptr_array_index (qp_record_get_warnings (record), 0), "Forbidden");
}

static void
test_passing (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "rules=renju", "h8 h9");
  g_autoptr (QpRecord) opening = qp_test_start ("gomoku", "rules=renju;opening=swap2", "h8 h9 a1");

  assert_refused (opening, "pass", "opening is laid");
  assert_refused (record, "pass", "opening is laid");
  qp_test_play (record, "a1 pass b1 pass c1 o1 pass");
  assert_text (qp_test_legal (record, "p"), "pass");
  qp_test_play (record, "pass");
  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_OVER);
  g_assert_cmpint (qp_test_outcome (record).winner, ==, QP_SIDE_NONE);
  assert_text (qp_test_legal (record, ""), "");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/gomoku/rules/five-wins-and-is-traced", test_five);
  g_test_add_func ("/gomoku/rules/six-depends-on-the-rule", test_six);
  g_test_add_func ("/gomoku/rules/rows-do-not-wrap", test_no_wrapping);
  g_test_add_func ("/gomoku/rules/full-board-draws", test_full_board);
  g_test_add_func ("/gomoku/renju/double-three", test_double_three);
  g_test_add_func ("/gomoku/renju/a-blocked-three-is-none", test_blocked_three);
  g_test_add_func ("/gomoku/renju/double-four", test_fours);
  g_test_add_func ("/gomoku/renju/overline", test_overline);
  g_test_add_func ("/gomoku/renju/five-overrides-a-foul", test_five_overrides);
  g_test_add_func ("/gomoku/renju/false-three", test_false_three);
  g_test_add_func ("/gomoku/renju/recursive-three", test_recursive_three);
  g_test_add_func ("/gomoku/renju/a-recorded-foul-loses", test_recorded_foul);
  g_test_add_func ("/gomoku/renju/two-passes-draw", test_passing);
  return qp_test_run ();
}
