#include "qp-problem.h"
#include "qp-puzzle.h"
#include "qp-test.h"

static QpPuzzle *
open_puzzle (const char *text, QpPuzzleKind kind)
{
  g_autoptr (QpRecord) record = qp_test_import (text);

  qp_record_seek (record, qp_record_find_number (record, 0));
  return qp_puzzle_new (record, kind);
}

/* Returns whether it was accepted. */
static gboolean
attempt (QpPuzzle *puzzle, const char *move)
{
  QpMatch *match = qp_puzzle_get_match (puzzle);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);
  guint cursor = qp_record_get_cursor (qp_match_get_record (match));

  qp_puzzle_set_pace (puzzle, 0);
  g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), move), NULL));
  wait_until (state->phase == QP_PUZZLE_ASKING || state->phase == QP_PUZZLE_SOLVED);
  g_assert_cmpint (state->erred, ==, qp_record_get_cursor (qp_match_get_record (match)) == cursor);
  return !state->erred;
}

static void
test_fen_has_the_computer_defend (void)
{
  g_autoptr (QpPuzzle) puzzle =
    open_puzzle ("4k4/9/9/9/9/9/9/9/RR7/3K5 w - - 0 1\n", QP_PUZZLE_PROBLEM);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  qp_puzzle_hint (puzzle);
  wait_until (state->n_hints == 1);
  g_assert_cmpuint (state->hint, !=, QP_MOVE_NONE);
  g_assert_true (attempt (puzzle, "b1b8"));
  g_assert_true (attempt (puzzle, "a1e1"));
  g_assert_cmpint (state->phase, ==, QP_PUZZLE_SOLVED);
  g_assert_cmpint (state->n_unaided, ==, 1);
}

static void
test_any_win_is_accepted (void)
{
  g_autoptr (QpPuzzle) puzzle =
    open_puzzle ("(;GM[4]AB[hh][ih][jh]AW[cc][dc][ec];B[kh];W[lh];B[gh])", QP_PUZZLE_PROBLEM);

  g_assert_false (attempt (puzzle, "a1"));
  g_assert_true (attempt (puzzle, "g8"));
  g_assert_cmpint (qp_puzzle_get_state (puzzle)->phase, ==, QP_PUZZLE_ASKING);
}

static void
test_authors_tree (void)
{
  g_autoptr (QpPuzzle) puzzle = open_puzzle (
    "(;SZ[9]AB[cc]C[White to live](;W[aa];B[bb]C[Incorrect: dead])(;W[ab];B[ba](;W[ac]C[不正确])(;W[ad]C[Correct.]))(;W[ee]C[正解]))",
    QP_PUZZLE_PROBLEM);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  g_assert_cmpint (state->solver, ==, QP_SIDE_SECOND);
  g_assert_cmpstr (state->note, ==, "White to live");
  g_assert_false (attempt (puzzle, "A9"));
  g_assert_cmpstr (state->note, ==, "Incorrect: dead");
  g_assert_false (attempt (puzzle, "J1"));
  g_assert_true (attempt (puzzle, "A8"));
  g_assert_false (attempt (puzzle, "A7"));
  g_assert_true (attempt (puzzle, "A6"));
  g_assert_cmpint (state->phase, ==, QP_PUZZLE_SOLVED);
}

/* Three points in a row: the middle one makes two eyes, or leaves one. */
static void
test_life_and_death (void)
{
  const char *const shape = "(;SZ[9]AB[ab:db][da]AW[ac:ec][ea:eb]QS[ab]QA[aa:db]";

  for (int kill = 0; kill < 2; kill++)
    {
      g_autofree char *text =
        g_strconcat (shape, kill ? "QP[kill]PL[W];W[ba])" : "QP[live];B[ba])", NULL);
      g_autoptr (QpPuzzle) puzzle = open_puzzle (text, QP_PUZZLE_PROBLEM);

      g_assert_false (attempt (puzzle, "A9"));
      g_assert_true (attempt (puzzle, "B9"));
      g_assert_cmpint (qp_puzzle_get_state (puzzle)->phase, ==, QP_PUZZLE_SOLVED);
    }
}

static void
test_problem_with_no_answer (void)
{
  for (int kill = 0; kill < 2; kill++)
    {
      g_autoptr (QpPuzzle) puzzle =
        open_puzzle (kill ? "(;SZ[19]AB[ab:db][da]AW[ac:ec][ea:eb]PL[W])"
                          : "(;SZ[19]AB[ab:db][da]AW[ac:ec][ea:eb])",
                     QP_PUZZLE_PROBLEM);

      g_assert_false (attempt (puzzle, "Q4"));
      g_assert_false (attempt (puzzle, "A19"));
      g_assert_true (attempt (puzzle, "B19"));
      g_assert_cmpint (qp_puzzle_get_state (puzzle)->phase, ==, QP_PUZZLE_SOLVED);
    }
}

/* These stones are alive already, so no move is the answer. */
static void
test_no_verdict_without_grounds (void)
{
  g_autoptr (QpPuzzle) puzzle =
    open_puzzle ("(;SZ[19]AB[ab:db][ba][da]AW[ac:ec][ea:eb])", QP_PUZZLE_PROBLEM);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  g_assert_true (attempt (puzzle, "Q4"));
  g_assert_true (state->unproven);
  g_assert_cmpint (state->phase, ==, QP_PUZZLE_ASKING);
}

static void
test_wrong_moves_are_marked (void)
{
  g_autoptr (QpPuzzle) puzzle =
    open_puzzle ("(;SZ[9]AW[cc](;B[aa]WV[aa];W[bb])(;B[ab])(;B[ac]))", QP_PUZZLE_PROBLEM);

  g_assert_false (attempt (puzzle, "A9"));
  g_assert_true (attempt (puzzle, "A7"));
}

static QpCollection *
open_set (QpRecord *record)
{
  QpCollection *set = qp_collection_ref (qp_record_get_collection (record));

  qp_record_free (record);
  qp_problem_tidy_set (set);
  return set;
}

static QpPuzzle *
open_problem (QpCollection *set, guint index)
{
  g_autoptr (QpRecord) record = qp_record_open (set, index, NULL, NULL);

  qp_record_seek (record, qp_record_find_number (record, 0));
  return qp_puzzle_new (record, QP_PUZZLE_PROBLEM);
}

static void
test_problems_as_variations (void)
{
  g_autoptr (QpCollection) set = open_set (
    qp_test_import ("(;SZ[9]C[A book](;C[Volume 1](;C[One]AB[aa];B[bb])(;C[Two]AB[cc];W[dd]))"
                    "(;C[Preface])(;C[Three]AW[ee](;N[Wrong];B[aa])(;N[Correct];B[ff])))"));
  g_autoptr (QpPuzzle) second = open_problem (set, 1);
  g_autoptr (QpPuzzle) third = open_problem (set, 2);

  g_assert_cmpuint (set->roots->len, ==, 3);
  g_assert_cmpstr (qp_puzzle_get_state (second)->note, ==, "Two");
  g_assert_true (attempt (second, "D6"));
  g_assert_false (attempt (third, "A9"));
  g_assert_true (attempt (third, "F4"));
}

static void
test_rulings_have_grounds (void)
{
  static const struct
  {
    const char *problem, *move;
    QpAttempt ruling;
  } cases[] = {
    { "(;SZ[9]AW[cc](;B[aa])(;B[ab]))", "A8", QP_ATTEMPT_UNLISTED },
    { "(;SZ[9]AW[cc](;B[aa]C[RIGHT])(;B[ab]))", "A8", QP_ATTEMPT_WRONG },
    { "(;SZ[9]AW[cc](;B[aa]C[RIGHT])(;B[ab]))", "E5", QP_ATTEMPT_UNLISTED },
    { "(;SZ[9]AW[cc](;B[aa];W[bb]C[Wrong.])(;B[ab]))", "A9", QP_ATTEMPT_WRONG },
    { "(;SZ[9]AW[cc](;B[aa];W[bb]C[失败图])(;B[ab]))", "A8", QP_ATTEMPT_RIGHT },
    { "(;SZ[19]AB[ab:db][da]AW[ac:ec][ea:eb]C[White to kill])", "B19", QP_ATTEMPT_RIGHT },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpPuzzle) puzzle = open_puzzle (cases[i].problem, QP_PUZZLE_PROBLEM);

      attempt (puzzle, cases[i].move);
      g_assert_cmpint (qp_puzzle_get_state (puzzle)->attempt, ==, cases[i].ruling);
      g_assert_cmpint (qp_puzzle_get_state (puzzle)->solver, ==, i + 1 == G_N_ELEMENTS (cases));
    }
}

/* Either of two corners could be killed, and the mark says which is meant. */
static void
test_marked_target (void)
{
  for (int far = 0; far < 2; far++)
    {
      g_autofree char *text = g_strdup_printf (
        "(;SZ[19]AW[ab:db][da][pr:sr][ps]AB[ac:ec][ea:eb][oq:sq][or:os]MA[%s])", far ? "pr" : "db");
      g_autoptr (QpPuzzle) puzzle = open_puzzle (text, QP_PUZZLE_PROBLEM);

      g_assert_false (attempt (puzzle, far ? "B19" : "S1"));
      g_assert_true (attempt (puzzle, far ? "S1" : "B19"));
    }
}

static void
test_real_files (void)
{
  static const struct
  {
    const char *name;
    guint n_problems;
    gboolean answered;
  } files[] = { { "bare-polish.sgf", 1 },
                { "bare-target.sgf", 1 },
                { "collection-variations.sgf", 738 },
                { "collection-games.sgf", 40, TRUE },
                { "solved-ggg.sgf", 1, TRUE },
                { "solved-goproblems.sgf", 1, TRUE } };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path =
        g_build_filename (g_getenv ("QP_TEST_DATA"), "go", "problem-files", files[i].name, NULL);
      g_autoptr (QpCollection) set = NULL;

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        {
          g_test_skip ("../shared/data is missing");
          return;
        }
      set = open_set (qp_test_open (path));
      g_assert_cmpuint (set->roots->len, ==, files[i].n_problems);
      for (guint k = 0; k < set->roots->len; k++)
        {
          g_autoptr (QpRecord) record = qp_record_open (set, k, NULL, NULL);
          const QpNode *start =
            qp_record_get_step (record, qp_record_find_number (record, 0))->node;

          g_assert_true (qp_grid_has_setup (&start->props));
          g_assert_cmpint (qp_problem_find_right (start, start) != NULL, ==, files[i].answered);
        }
    }
}

static void
test_guess (void)
{
  g_autoptr (QpPuzzle) puzzle =
    open_puzzle ("(;SZ[9];B[ee](;W[cc];C[a note];B[gg];W[cg])(;W[gc]))", QP_PUZZLE_GUESS);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  g_assert_true (attempt (puzzle, "E5"));
  g_assert_false (attempt (puzzle, "G7"));
  g_assert_true (attempt (puzzle, "G3"));
  g_assert_cmpint (state->phase, ==, QP_PUZZLE_SOLVED);
  g_assert_cmpint (state->n_found, ==, 2);
  g_assert_cmpint (state->n_unaided, ==, 1);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/puzzles/the-computer-defends-a-fen", test_fen_has_the_computer_defend);
  g_test_add_func ("/puzzles/any-win-is-accepted", test_any_win_is_accepted);
  g_test_add_func ("/puzzles/an-authors-tree", test_authors_tree);
  g_test_add_func ("/puzzles/life-and-death", test_life_and_death);
  g_test_add_func ("/puzzles/a-problem-with-no-answer", test_problem_with_no_answer);
  g_test_add_func ("/puzzles/no-verdict-without-grounds", test_no_verdict_without_grounds);
  g_test_add_func ("/puzzles/wrong-moves-are-marked", test_wrong_moves_are_marked);
  g_test_add_func ("/puzzles/problems-as-variations", test_problems_as_variations);
  g_test_add_func ("/puzzles/rulings-have-grounds", test_rulings_have_grounds);
  g_test_add_func ("/puzzles/a-marked-target", test_marked_target);
  g_test_add_func ("/puzzles/real-files", test_real_files);
  g_test_add_func ("/puzzles/guess", test_guess);
  return qp_test_run ();
}
