#include "diagram.h"

#define OPEN_ROWS "/........./........./........./........./........."

/* Black is the solver. Plays the @moves, and then what `prove` gives until it has no more. Returns
 * "right:" or "wrong:" and those further moves, or "unsteady" if the verdict changes on the way. */
static char *
play_out (const char *diagram, const char *goal, const char *moves)
{
  g_autoptr (QpRecord) record = set_up (diagram, goal);
  const QpGame *game = qp_record_get_game (record);
  const QpProps *root = qp_record_get_root (record);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean right;
  QpMove move;

  qp_test_play (record, moves);
  right = game->study->prove (qp_record_get_position (record), root, QP_SIDE_FIRST, &move);
  g_string_append (text, right ? "right:" : "wrong:");
  while (move != QP_MOVE_NONE)
    {
      g_autofree char *label =
        qp_game_label_move (game, qp_record_get_position (record), move, NULL);

      g_string_append_printf (text, " %s", label);
      g_assert_true (qp_record_play (record, move, NULL));
      if (game->study->prove (qp_record_get_position (record), root, QP_SIDE_FIRST, &move) != right)
        return g_strdup ("unsteady");
    }
  return g_strdup (text->str);
}

static void
test_vital_point (void)
{
  const char *const diagram = "...OX..../"
                              "OOOOX..../"
                              "XXXXX..../"
                              "........." OPEN_ROWS;
  const char *const goal = "QP[kill]QS[ab]QA[aa:db]";

  assert_text (play_out (diagram, goal, "B9"), "right:");
  assert_text (play_out (diagram, goal, "A9"), "wrong: B9");
  assert_text (play_out (diagram, goal, "J1"), "wrong: B9");
  assert_text (play_out (diagram, goal, "pass"), "wrong: B9");
}

static void
test_seki (void)
{
  const char *const diagram = ".OOO.XO../"
                              "XXXXXXO../"
                              "OOOOOOO../"
                              "........." OPEN_ROWS;
  const char *const goal = "QP[live]QS[ab]QA[aa:fb]";

  assert_text (play_out (diagram, goal, "pass"), "right:");
  assert_text (play_out (diagram, goal, "A9"), "wrong: E9");
}

/* A8 makes one eye. The other depends on a ko for the stone on D9. */
static void
test_ko (void)
{
  const char *const diagram = ".X.XO..../"
                              "..XOO..../"
                              "XXO....../"
                              ".OO....../"
                              ".O......./"
                              "........./........./........./.........";

  assert_text (play_out (diagram, "QP[live]QS[ac][bc][cb]QA[aa:ae][ba:bc][ca:cb][da]", "A8"),
               "wrong: C9");
  assert_text (play_out (diagram, "QP[live-by-ko]QS[ac][bc][cb]QA[aa:ae][ba:bc][ca:cb][da]", "A8"),
               "right:");
}

static void
test_snapback (void)
{
  const char *const diagram = "..OO...../"
                              "OOXO...../"
                              "XXXO...../"
                              "........." OPEN_ROWS;

  assert_text (play_out (diagram, "QP[capture]QS[ab]", "B9"), "right: A9 B9");
  assert_text (play_out (diagram, "QP[capture]QS[ab]", "A9"), "wrong: B9");
}

static void
test_ladder_and_net (void)
{
  const char *const diagram = "........./"
                              "..XX...../"
                              ".XO....../"
                              ".X......./"
                              "........./"
                              ".....O.../"
                              "........./"
                              "........./"
                              ".........";
  g_autofree char *ladder = play_out (diagram, "QP[capture]QS[cc]", "C6");

  g_assert_true (g_str_has_prefix (ladder, "wrong: D7 E7 D6"));
  assert_text (play_out (diagram, "QP[capture]QS[cc]", "D6"), "right: D7 E7 C6 C5");
}

static void
test_escape (void)
{
  const char *const diagram = ".....O.../"
                              "..XOXO.../"
                              "...XO..../"
                              "........." OPEN_ROWS;

  assert_text (play_out (diagram, "QP[save]QS[eb]", "E9"), "wrong: D9");
  assert_text (play_out (diagram, "QP[save]QS[eb]", "D9"), "right: E9 D8");
}

/* The loser fills liberties for as long as it can. */
static void
test_race (void)
{
  const char *const diagram = "O.X.O.X../"
                              "O.XXO.X../"
                              "OOOOXXX../"
                              "........." OPEN_ROWS;

  assert_text (play_out (diagram, "QP[capture]QS[ea]", "F9"), "right: B9 F8 Pass D9");
  assert_text (play_out (diagram, "QP[capture]QS[ea]", "D9"), "wrong: B9 F9 B8");
}

static void
test_impossible_goals (void)
{
  assert_text (play_out ("XO./.../...", "QP[capture]QS[zz]", "C3"), "wrong:");
  assert_text (
    play_out ("XO......./........./........./........." OPEN_ROWS, "QP[kill]QS[ba]QA[aa:ii]", "B8"),
    "wrong:");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go/goals/any-other-move-is-refuted-at-the-vital-point", test_vital_point);
  g_test_add_func ("/go/goals/seki-is-life", test_seki);
  g_test_add_func ("/go/goals/ko-counts-only-where-the-task-says-so", test_ko);
  g_test_add_func ("/go/goals/snapback-is-played-out", test_snapback);
  g_test_add_func ("/go/goals/net-works-where-a-ladder-is-broken", test_ladder_and_net);
  g_test_add_func ("/go/goals/escape-by-capturing", test_escape);
  g_test_add_func ("/go/goals/shared-liberty-comes-last", test_race);
  g_test_add_func ("/go/goals/off-the-board-or-too-large", test_impossible_goals);
  return qp_test_run ();
}
