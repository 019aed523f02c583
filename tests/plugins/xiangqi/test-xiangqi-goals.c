/* The goals of puzzles and lessons, and the ladder of odds. */
#include "fen.h"
#include "qp-test.h"
#include "study/goals.h"

#define LADDER "9/4k4/R8/7R1/9/9/9/9/9/3K5 w"
#define LADDER_UNDER_THREAT "9/4k4/R8/7R1/9/9/9/9/2p1p4/3K5 w"

typedef struct
{
  gboolean reached;
  int n_plies;       /* that the judge went on to play, for both sides */
  QpOutcome outcome; /* after those */
} Attempt;

/* Plays @moves, and then what the judge gives. Its verdict must never change on the way. */
static Attempt
attempt (const char *fen, GoalKind kind, int number, const char *moves)
{
  g_autofree QpPosition *start = fen_parse (fen, NULL);
  g_auto (GStrv) words = g_strsplit (moves, " ", -1);
  Goal goal = { kind, number, start->board.turn, start };
  QpPosition position = *start;
  Attempt result = { 0 };
  Move move;

  for (char **word = words; *word != NULL; word++)
    {
      const char *c = *word;

      move = make_move (make_square (c[0] - 'a', c[1] - '0'), make_square (c[2] - 'a', c[3] - '0'));
      g_assert_true (xiangqi_rules.play (&position, export_move (move), NULL));
    }
  result.reached = goal_judge (&goal, &position, &move);
  g_assert_cmpint (goal_judge (&goal, &position, NULL), ==, result.reached);
  for (; move != 0; result.n_plies++)
    {
      g_assert_true (xiangqi_rules.play (&position, export_move (move), NULL));
      g_assert_cmpint (goal_judge (&goal, &position, &move), ==, result.reached);
    }
  result.outcome = xiangqi_rules.get_outcome (&position);
  return result;
}

static void
assert_reached (Attempt result, int n_plies)
{
  g_assert_true (result.reached);
  g_assert_cmpint (result.n_plies, ==, n_plies);
}

static void
assert_refuted (Attempt result, QpSide winner)
{
  g_assert_false (result.reached);
  g_assert_cmpint (result.n_plies, >, 0);
  g_assert_cmpint (result.outcome.winner, ==, winner);
}

static void
test_mate (void)
{
  assert_reached (attempt (LADDER_UNDER_THREAT, GOAL_MATE, 2, "a7a8"), 2);
  assert_reached (attempt (LADDER_UNDER_THREAT, GOAL_MATE, 2, "h6h8"), 2);
  assert_refuted (attempt (LADDER_UNDER_THREAT, GOAL_MATE, 2, "a7b7"), QP_SIDE_SECOND);
  assert_refuted (attempt (LADDER, GOAL_MATE, 1, "a7a8"), QP_SIDE_NONE);
  assert_reached (attempt ("3k5/9/2P6/9/9/9/9/9/9/4K4 w", GOAL_MATE, 1, "c7c8"), 0);
  assert_reached (attempt ("3k5/9/9/9/9/9/7r1/r8/4K4/9 b - - 7 30", GOAL_MATE, 2, ""), 3);
}

static void
test_slower_mate (void)
{
  const char *detour = "a7a8 e8e9 a8a9";

  assert_refuted (attempt (LADDER, GOAL_MATE, 2, detour), QP_SIDE_NONE);
  g_assert_true (attempt (LADDER, GOAL_CHECKS, 0, detour).reached);
  assert_refuted (attempt (LADDER_UNDER_THREAT, GOAL_CHECKS, 0, "a7b7"), QP_SIDE_SECOND);
}

/* The quickest mate from here would pass through a position for the third time. */
static void
test_perpetual_check (void)
{
  const char *round = "a7a8 e8e9 a8a9 e9e8 a9a8 e8e9 a8a9 e9e8";
  g_autofree char *again = g_strconcat (round, " a9a8", NULL);

  g_assert_cmpint (attempt (LADDER_UNDER_THREAT, GOAL_CHECKS, 0, round).outcome.winner, ==,
                   QP_SIDE_FIRST);
  g_assert_false (attempt (LADDER_UNDER_THREAT, GOAL_CHECKS, 0, again).reached);
}

static void
test_gain (void)
{
  const char *fork = "2bak4/4a4/4b3r/5N3/9/9/9/4B4/4A4/3AK4 w";
  const char *guarded = "4ka3/4a4/r1n6/9/9/2R4c1/9/9/4A4/3AK4 w";

  assert_reached (attempt (fork, GOAL_GAIN, 3, "f6g8"), 2);
  assert_refuted (attempt (fork, GOAL_GAIN, 3, "f6d5"), QP_SIDE_NONE);
  assert_reached (attempt (guarded, GOAL_GAIN, 3, "c4h4"), 0);
  assert_refuted (attempt (guarded, GOAL_GAIN, 3, "c4c7"), QP_SIDE_NONE);
}

static void
test_parry (void)
{
  const char *smothered = "3ak4/4a4/9/1c7/9/9/P8/9/4A4/3AK4 w";

  assert_reached (attempt (smothered, GOAL_PARRY, 0, "e1f2"), 0);
  assert_reached (attempt (smothered, GOAL_PARRY, 0, "e0f0"), 0);
  assert_refuted (attempt (smothered, GOAL_PARRY, 0, "a3a4"), QP_SIDE_SECOND);
}

static void
test_endings (void)
{
  const char *soldier = "4k4/5P3/9/9/9/9/9/9/9/3K5 w";
  const char *guards = "3k5/9/9/9/9/7r1/9/4B4/4A4/2BAK4 w";

  assert_reached (attempt (soldier, GOAL_WIN, 0, "d0d1"), 0);
  assert_refuted (attempt (soldier, GOAL_WIN, 0, "f8f9"), QP_SIDE_NONE);
  assert_reached (attempt (guards, GOAL_DRAW, 4, ""), 7);
  g_assert_false (attempt ("3k5/9/9/9/9/7r1/9/4B4/4A4/4K4 w", GOAL_DRAW, 4, "").reached);
}

/* A win is promised just where it then comes, though a capture must renew the count. */
static void
test_sixty_moves (void)
{
  int n_wins = 0;

  for (int plies = 108; plies < QUIET_PLY_LIMIT; plies++)
    {
      g_autofree char *fen = g_strdup_printf ("3aka3/9/9/9/9/9/9/R8/9/3K5 w - - %d 90", plies);
      Attempt result = attempt (fen, GOAL_WIN, 0, "");

      g_assert_cmpint (result.outcome.winner == QP_SIDE_FIRST, ==, result.reached);
      n_wins += result.reached;
    }
  g_assert_cmpint (n_wins, >, 0);
  g_assert_cmpint (n_wins, <, 12);
}

static void
test_odds (void)
{
  static const char *const ladder[] = {
    NULL, "two-moves", "three-moves", "horse", "two-horses", "chariot",
  };
  const QpOption list[] = {
    { "handicap", "", QP_OPTION_CHOICE, NULL, .choices = handicap_choices },
    { .id = "fen", .label = "", .kind = QP_OPTION_TEXT },
    { NULL },
  };
  g_autoptr (QpOptions) options = qp_options_new (list);

  for (int step = G_N_ELEMENTS (ladder); step-- > 0;)
    {
      g_assert_true (xiangqi_rules.set_handicap (options, step));
      g_assert_false (xiangqi_rules.set_handicap (options, G_N_ELEMENTS (ladder)));
      g_assert_cmpstr (qp_options_get (options, "handicap"), ==, ladder[step]);
    }
  qp_options_set (options, "fen", LADDER, NULL);
  g_assert_false (xiangqi_rules.set_handicap (options, 1));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/xiangqi-goals/every-mate-in-time-is-right", test_mate);
  g_test_add_func ("/xiangqi-goals/checks-may-take-longer", test_slower_mate);
  g_test_add_func ("/xiangqi-goals/checks-may-not-go-on-for-ever", test_perpetual_check);
  g_test_add_func ("/xiangqi-goals/a-gain-must-last", test_gain);
  g_test_add_func ("/xiangqi-goals/every-parry-is-right", test_parry);
  g_test_add_func ("/xiangqi-goals/endings-follow-the-tables", test_endings);
  g_test_add_func ("/xiangqi-goals/a-win-must-come-in-sixty-moves", test_sixty_moves);
  g_test_add_func ("/xiangqi-goals/the-ladder-of-odds", test_odds);
  return qp_test_run ();
}
