#include "qp-lesson.h"
#include "qp-markup.h"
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
    { "(;SZ[9]AW[cc](;B[aa]WV[]C[正解在别处])(;B[ab]TE[1]))", "A9", QP_ATTEMPT_WRONG },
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

static const QpRecord *
get_played (QpPuzzle *puzzle)
{
  return qp_match_get_record (qp_puzzle_get_match (puzzle));
}

static const char *
get_shown (QpPuzzle *puzzle, const char *id)
{
  return qp_props_get (&qp_record_get_current (get_played (puzzle))->node->props, id);
}

/* Returns how many moves stand on the board once it has been refuted. */
static guint
fail_with (QpPuzzle *puzzle, const char *move)
{
  qp_puzzle_set_pace (puzzle, 0);
  qp_puzzle_keep_refutations (puzzle);
  g_assert_true (
    qp_match_play (qp_puzzle_get_match (puzzle), qp_test_move (get_played (puzzle), move), NULL));
  wait_until (qp_puzzle_get_state (puzzle)->phase == QP_PUZZLE_REFUTED);
  return qp_record_get_cursor (get_played (puzzle));
}

/* Black's two chariots mate at once if Red spends a move on anything but its own mate. */
#define RACE "(;GM[7]FEN[4k4/R8/1R7/9/9/9/9/7r1/8r/3K5 w - - 0 1]QP[mate];W[b7b9])"

static void
test_refutation_is_played_out (void)
{
  g_autoptr (QpPuzzle) puzzle = open_puzzle (RACE, QP_PUZZLE_PROBLEM);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  g_assert_cmpuint (fail_with (puzzle, "a8a7"), >=, 2);
  g_assert_cmpint (qp_match_get_status (qp_puzzle_get_match (puzzle))->result.winner, ==,
                   QP_SIDE_SECOND);
  qp_puzzle_take_back (puzzle);
  g_assert_true (attempt (puzzle, "b7b9"));
  g_assert_true (state->phase == QP_PUZZLE_SOLVED && state->missed);
}

/* Two points in a row are one eye, whoever plays. */
static void
test_futile_move (void)
{
  g_autoptr (QpPuzzle) puzzle = open_puzzle (
    "(;SZ[9]AB[ab:db][da]AW[ac:ec][ea:eb]QS[ab:db][da]QA[aa:db]QP[live];B[ba])", QP_PUZZLE_PROBLEM);

  g_assert_cmpuint (fail_with (puzzle, "C9"), ==, 1);
  assert_text (qp_puzzle_describe (puzzle, NULL),
               "That fails even if it gets no answer. Try again.");
}

#define SHORT_LINE "(;GM[7]FEN[4k4/9/9/9/9/9/9/9/RR7/3K5 w - - 0 1]QP[mate];W[b1b8])"

static void
test_point_is_made (void)
{
  g_autoptr (QpPuzzle) puzzle = open_puzzle (SHORT_LINE, QP_PUZZLE_PROBLEM);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  g_assert_true (attempt (puzzle, "b1b8"));
  g_assert_cmpint (state->phase, ==, QP_PUZZLE_ASKING);
  g_assert_true (attempt (puzzle, "a1a9"));
  g_assert_true (state->phase == QP_PUZZLE_SOLVED && !state->missed);
}

static void
test_giving_up (void)
{
  g_autoptr (QpPuzzle) puzzle = open_puzzle (SHORT_LINE, QP_PUZZLE_PROBLEM);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);
  g_autoptr (QpRecord) line = NULL;

  qp_puzzle_set_pace (puzzle, 0);
  qp_puzzle_hint (puzzle);
  g_assert_nonnull (get_shown (puzzle, "CR"));
  qp_puzzle_give_up (puzzle);
  wait_until (state->phase == QP_PUZZLE_SHOWN);
  g_assert_cmpint (qp_match_get_status (qp_puzzle_get_match (puzzle))->result.winner, ==,
                   QP_SIDE_FIRST);

  line = qp_puzzle_copy_line (puzzle);
  g_assert_cmpuint (qp_record_get_length (line), ==, 4);
  g_assert_cmpuint (qp_record_get_cursor (line), ==, 0);
  g_assert_false (qp_markup_is_on (qp_record_get_root (line)));
}

static void
test_view_widens (void)
{
  g_autoptr (QpPuzzle) puzzle =
    open_puzzle ("(;SZ[19]AW[cc](;B[aa]WV[];W[bb];B[ab];W[pp])(;B[ac]))", QP_PUZZLE_PROBLEM);

  qp_puzzle_crop (puzzle, (QpCrop){ 0, 0, 7, 7 });
  g_assert_cmpuint (fail_with (puzzle, "A19"), ==, 4);
  g_assert_cmpint (qp_markup_get_view (get_played (puzzle)).columns, ==, 0);
  qp_puzzle_take_back (puzzle);
  g_assert_cmpint (qp_markup_get_view (get_played (puzzle)).columns, ==, 7);
}

static void
test_lesson_step (void)
{
  g_autoptr (QpPuzzle) puzzle =
    open_puzzle ("(;SZ[9]AW[aa]AB[ba]TR[aa]C[Capture.]QWR[Look again.]"
                 "(;B[bb]WV[]C[Too slow.];W[ab]CR[ac]C[It runs.])(;B[ab]TE[1]C[Captured.]))",
                 QP_PUZZLE_LESSON);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  g_assert_null (state->note);
  g_assert_cmpuint (fail_with (puzzle, "B8"), ==, 2);
  g_assert_cmpstr (state->note, ==, "Too slow.\nIt runs.");
  g_assert_cmpstr (get_shown (puzzle, "CR"), ==, "ac");
  qp_puzzle_take_back (puzzle);
  g_assert_false (attempt (puzzle, "E5"));
  g_assert_cmpstr (state->note, ==, "Look again.");
  g_assert_true (attempt (puzzle, "A8"));
  g_assert_cmpstr (state->note, ==, "Captured.");
  g_assert_cmpint (state->phase, ==, QP_PUZZLE_SOLVED);
}

static void
test_text_by_language (void)
{
  static const char *const cases[][4] = {
    { "One.\nTwo.\nzh_CN: 一。\n二。\nzh_TW: 壹。", "One.\nTwo.", "一。\n二。", "壹。" },
    { "Ko zh_CN: 打劫 zh_TW：劫爭", "Ko", "打劫", "劫爭" },
    { "zh_CN: 气", NULL, "气", NULL },
    { "No azh_CN: mark", "No azh_CN: mark", NULL, NULL },
    { NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (int k = 0; k < 3; k++)
      {
        g_autofree char *text =
          qp_lesson_find_text (cases[i][0], (const char *[]){ "en", "zh_CN", "zh_TW" }[k]);

        g_assert_cmpstr (text, ==, cases[i][k + 1]);
      }
  assert_text (qp_lesson_choose_text ("zh_CN: 气"), "气");
}

static void
test_lesson_file (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;SZ[9]GN[One]EV[Basics]C[Read.])(;SZ[9]C[Play.];B[aa]TE[1])"
                    "(;SZ[9]GN[Two]QID[two]C[Read.])(;SZ[9]GN[Two]AB[cc](;B[aa])(;B[bb];W[cc]))");
  g_autoptr (QpRecord) book = qp_test_import ("(;SZ[9]GN[A book])(;SZ[9]AB[aa]C[Black to live])");
  g_autoptr (GPtrArray) lessons = qp_lessons_read (qp_record_get_collection (record), NULL);
  const QpLesson *second = lessons->pdata[1];
  g_autoptr (GError) error = NULL;

  g_assert_true (qp_lessons_are_in (qp_record_get_collection (record)));
  g_assert_false (qp_lessons_are_in (qp_record_get_collection (book)));
  g_assert_cmpuint (lessons->len, ==, 2);
  g_assert_cmpstr (second->id, ==, "two");
  g_assert_cmpstr (second->chapter, ==, "Basics");
  g_assert_true (qp_lesson_check (lessons->pdata[0], NULL));
  g_assert_false (qp_lesson_check (second, &error));
  g_assert_true (g_str_has_prefix (error->message, "“Two”, step 2: [cc]: "));
}

static void
test_id_outlasts_rating (void)
{
  g_autoptr (QpRecord) old = qp_test_import ("(;SZ[9]AB[aa]QP[live]QN[5];B[bb])");
  g_autoptr (QpRecord) rated = qp_test_import ("(;SZ[9]AB[aa]QP[live]QTH[seki]QRT[999];B[bb])");
  const QpNode *root = qp_record_get_step (rated, 0)->node;
  g_autofree char *id = qp_problem_get_id (qp_record_get_step (old, 0)->node);

  assert_text (qp_problem_get_id (root), id);
  g_assert_cmpint (qp_problem_get_grade (qp_record_get_step (old, 0)->node), ==, 5);
  g_assert_cmpint (qp_problem_get_grade (root), ==, 1);
  g_assert_cmpstr (qp_problem_get_subject (root), ==, "seki");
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
  g_test_add_func ("/puzzles/a-refutation-is-played-out", test_refutation_is_played_out);
  g_test_add_func ("/puzzles/it-ends-once-its-point-is-made", test_point_is_made);
  g_test_add_func ("/puzzles/a-move-that-needs-no-answer", test_futile_move);
  g_test_add_func ("/puzzles/giving-up", test_giving_up);
  g_test_add_func ("/puzzles/the-view-widens-for-a-far-move", test_view_widens);
  g_test_add_func ("/puzzles/an-id-outlasts-a-rating", test_id_outlasts_rating);
  g_test_add_func ("/lessons/a-step", test_lesson_step);
  g_test_add_func ("/lessons/text-by-language", test_text_by_language);
  g_test_add_func ("/lessons/a-file", test_lesson_file);
  return qp_test_run ();
}
