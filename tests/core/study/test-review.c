/* Reviews here are limited by nodes, so that they come out the same on any machine. */
#include "qp-edit.h"
#include "qp-reviewer.h"
#include "qp-sheet.h"
#include "qp-test.h"

/* Red's third move puts a horse where a soldier takes it. */
#define XIANGQI_GAME "b0c2 c6c5 c3c4 c5c4 h0g2 b9c7 c2b4 c4b4 g3g4"

static QpReviewer *
think (const QpRecord *record, guint64 nodes)
{
  QpReviewer *reviewer =
    qp_reviewer_new (record, NULL, &(QpReviewOptions){ .nodes = nodes, .threads = 1 }, NULL);

  g_assert_true (qp_reviewer_run (reviewer, NULL, NULL));
  g_assert_cmpfloat (qp_reviewer_get_progress (reviewer), >, 0.6);
  return reviewer;
}

static void
review (QpMatch *match, guint64 nodes)
{
  g_autoptr (QpReviewer) reviewer = think (qp_match_get_record (match), nodes);

  g_assert_true (qp_reviewer_write (reviewer, qp_match_get_record (match), NULL));
}

static void
assert_remark_of (const QpNode *node, const char *part)
{
  g_autofree char *remark = qp_verdict_get_remark (node);

  assert_contains (remark, part);
}

static void
assert_remark (QpMatch *match, guint step, const char *part)
{
  assert_remark_of (qp_record_get_step (qp_match_get_record (match), step)->node, part);
}

static void
test_says_why (void)
{
  g_autoptr (QpMatch) xiangqi =
    qp_match_new (qp_test_start ("xiangqi", "", "h2e2 h9g7 h0g2 i9h9 e2e6 g7e6"));
  g_autoptr (QpMatch) gomoku = qp_match_new (
    qp_test_import ("(;GM[4]AB[hh][ih][jh]AW[cc][dc][cd][dd]PL[W];W[ao];B[kh];W[lh];B[gh])"));
  g_autoptr (QpMatch) go = qp_match_new (qp_test_import (
    "(;SZ[9]KM[0.5]AB[cb:eb][bc][cd:ed][cg]AW[cc:ec][fd][fe][hc][gg]PL[B];B[ai];W[fc])"));

  review (xiangqi, 6000);
  assert_remark (xiangqi, 5, "Blunder: loses a cannon. Better is ");
  review (gomoku, 3000);
  assert_remark (gomoku, 1, "allows a four at G8 that cannot be stopped");
  review (go, 30);
  assert_remark (go, 1, " loses about ");
  assert_remark (go, 1, "Better is F7");
}

static void
test_is_kept_and_undone (void)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_start ("xiangqi", "", XIANGQI_GAME));
  QpRecord *record = qp_match_get_record (match);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  g_autoptr (QpRecord) reopened = NULL;
  g_autoptr (QpReview) summary = NULL;
  g_autoptr (QpSheet) sheet = NULL;
  const QpNode *fork;

  qp_props_set (&qp_record_get_step (record, 7)->node->props, "C", "Mine.\nQipan: also mine");
  qp_props_set (&qp_record_get_step (record, 7)->node->props, "TE", "1");
  before = qp_test_sgf (record);
  review (match, 3000);
  assert_contains (after = qp_test_sgf (record), "C[Mine.\nQipan: also mine\nQipan: ");
  g_assert_null (qp_props_get (&qp_record_get_step (record, 7)->node->props, "BM"));

  summary = qp_review_read (reopened = qp_test_import (after));
  g_assert_cmpuint (summary->verdicts->len, ==, 10);
  g_assert_cmpfloat (summary->accuracy[QP_SIDE_FIRST], <, summary->accuracy[QP_SIDE_SECOND]);
  g_assert_cmpint (summary->n_turning_points, >, 0);
  fork = qp_record_get_step (reopened, summary->turning_points[0])->node->sibling;
  g_assert_cmpstr (qp_props_get (&fork->props, "C"), ==, "The better line.");
  sheet = qp_sheet_new (reopened, 0, &(QpLook){ 0 }, TRUE, NULL);
  g_assert_cmpuint (sheet->findings->len, ==, 1 + (guint) summary->n_turning_points);

  qp_match_undo (match);
  assert_text (qp_test_sgf (record), before);
}

static void
test_replaces_itself (void)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_start ("xiangqi", "", XIANGQI_GAME));
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  review (match, 1000);
  first = qp_test_sgf (qp_match_get_record (match));
  review (match, 1000);
  second = qp_test_sgf (qp_match_get_record (match));
  g_assert_cmpuint (strlen (second), ==, strlen (first));
}

static void
test_refusals (void)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_start ("gomoku", "", "h8 h9 i8"));
  g_autoptr (QpRecord) empty = qp_test_start ("go", "", "");
  g_autoptr (QpReviewer) stale = think (qp_match_get_record (match), 200);
  g_autoptr (QpReviewer) endless =
    qp_reviewer_new (qp_match_get_record (match), NULL,
                     &(QpReviewOptions){ .time_ms = 3600000, .threads = 3 }, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (qp_reviewer_new (empty, NULL, &(QpReviewOptions){ 0 }, NULL));
  qp_edit_delete (match);
  g_assert_false (qp_reviewer_write (stale, qp_match_get_record (match), NULL));
  g_cancellable_cancel (cancellable);
  g_assert_false (qp_reviewer_run (endless, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static char *
review_with (QpRecord *record, QpReviewOptions options)
{
  g_autoptr (QpReviewer) reviewer = qp_reviewer_new (record, NULL, &options, NULL);

  g_assert_true (qp_reviewer_run (reviewer, NULL, NULL)
                 && qp_reviewer_write (reviewer, record, NULL));
  return qp_test_sgf (record);
}

static void
test_repeats_on_any_threads (void)
{
  static const struct
  {
    const char *game, *options, *moves;
    guint64 nodes;
  } cases[] = {
    { "xiangqi", "", XIANGQI_GAME " g6g5 g4g5 a6a5 a3a4 a5a4", 500 },
    { "gomoku", "", "h8 h9 i8 g8 i9 a1 i7 i10 j8 k7 j10 b1 k11", 300 },
    { "go", "size=9", "E5 C3 G3 A1 C7 G7 B2 E3 J9 D7 F7 D8 H7", 3 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) one = qp_test_start (cases[i].game, cases[i].options, cases[i].moves);
      g_autoptr (QpRecord) three = qp_test_start (cases[i].game, cases[i].options, cases[i].moves);
      g_autofree char *alone =
        review_with (one, (QpReviewOptions){ 0, cases[i].nodes, .threads = 1 });
      g_autoptr (QpReview) summary = qp_review_read (one);

      assert_text (review_with (three, (QpReviewOptions){ 0, cases[i].nodes, .threads = 3 }),
                   alone);
      for (guint step = 1; step < qp_record_get_length (one); step++)
        g_assert_cmpfloat (g_array_index (summary->verdicts, QpVerdict, step).loss, >=, 0);
    }
}

static void
test_grades_go_by_points (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9", "E5 A1 C3 J9 A9 G7 J1");
  g_autofree char *sgf = review_with (record, (QpReviewOptions){ .nodes = 4 });
  g_autoptr (QpReview) summary = qp_review_read (record);

  for (guint step = 1; step < summary->verdicts->len; step++)
    {
      QpVerdict verdict = g_array_index (summary->verdicts, QpVerdict, step);

      g_assert_true (verdict.counted);
      g_assert_cmpfloat_with_epsilon (verdict.points, verdict.loss * QP_POINTS_PER_WIN, 0.06);
    }
  g_assert_cmpfloat (g_array_index (summary->verdicts, QpVerdict, 4).lead, >, 10);
  assert_contains (sgf, "BM[");
}

static void
test_stops_at_the_cursor (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", XIANGQI_GAME);
  g_autoptr (QpReview) summary = NULL;

  qp_record_seek (record, 4);
  g_free (review_with (record, (QpReviewOptions){ .nodes = 100, .to_cursor = TRUE }));
  summary = qp_review_read (record);
  g_assert_cmpuint (summary->verdicts->len, ==, 5);
  g_assert_cmpuint (qp_record_get_length (record), ==, 10);
}

static void
append_to_comment (QpRecord *record, guint step, const char *text)
{
  QpProps *props = &qp_record_get_step (record, step)->node->props;
  g_autofree char *comment = g_strconcat (qp_props_get (props, "C") ?: "", text, NULL);

  qp_props_set (props, "C", comment);
}

static void
test_keeps_the_players_lines (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", "h2e2 h9g7 h0g2 i9h9 e2e6 g7e6");
  g_autofree char *sgf = review_with (record, (QpReviewOptions){ .nodes = 1000 });

  append_to_comment (record, 0, "\nQipan: my own");
  append_to_comment (record, 1, "Qipan: is my favourite");
  append_to_comment (record, 5, " I saw it too late.");
  g_free (sgf);
  sgf = review_with (record, (QpReviewOptions){ .nodes = 1000 });
  assert_contains (sgf, "C[Qipan: my own\nQipan: Accuracy");
  assert_contains (sgf, "C[Qipan: is my favourite");
  assert_contains (sgf, " I saw it too late.\nQipan: ");
}

/* Those of the first release have no QK[]. */
static void
test_replaces_an_older_review (void)
{
  g_autoptr (QpRecord) record = qp_test_import (
    "(;GM[4]QE[500]C[Qipan: Accuracy: Black 91%, White –\nQipan: mine]"
    ";B[hh]QE[100 400 1]BM[2]C[Qipan: Blunder: allows a forced win in 9. Better is a1.\n"
    "Qipan: Surely not. Better is h8.];W[hi]QE[100 0]C[Qipan: Good move. Better is b2.])");
  g_autofree char *old = qp_verdict_get_remark (qp_record_get_step (record, 1)->node);
  g_autofree char *sgf = review_with (record, (QpReviewOptions){ .nodes = 100 });

  g_assert_cmpstr (old, ==, "Blunder: allows a forced win in 9. Better is a1.");
  g_assert_null (strstr (sgf, old));
  assert_contains (sgf, "C[Qipan: mine\nQipan: Accuracy");
  assert_contains (sgf, "C[Qipan: Surely not. Better is h8.");
  assert_contains (sgf, "C[Qipan: Good move. Better is b2.");
}

static void
test_stored_review (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("QP_TEST_STORED"), "review-2.sgf", NULL);
  g_autofree char *text = qp_test_read (path);
  g_autoptr (QpRecord) record = qp_test_import (text);
  const QpNode *node = qp_record_get_step (record, 2)->node;
  QpVerdict verdict = qp_verdict_read (node);

  g_assert_true (verdict.counted && verdict.marked);
  g_assert_cmpfloat_with_epsilon (verdict.points, verdict.loss * QP_POINTS_PER_WIN, 0.06);
  g_assert_cmpfloat (verdict.lead, >, 5);
  assert_remark_of (node, "points. Better is ");
  g_assert_true (qp_verdict_find_better (node) == node->sibling);
}

static void
test_stored_chances (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("QP_TEST_STORED"), "review-3.sgf", NULL);
  g_autofree char *text = qp_test_read (path);
  g_autoptr (QpRecord) record = qp_test_import (text);
  const QpNode *node = qp_record_get_step (record, 1)->node;
  QpVerdict before = qp_verdict_read (node->parent);

  g_assert_true (before.scored && before.score == 480);
  g_assert_cmpstr (qp_verdict_find_turn (before, qp_verdict_read (node), QP_SIDE_FIRST)->id, ==,
                   "win-to-draw");
  g_assert_true (qp_verdict_find_better (node) == node->sibling);
}

static void
test_turns (void)
{
  static const struct
  {
    double winrates[2], draws[2];
    QpSide side;
    const char *turn;
  } cases[] = {
    { { 0.5, 1 }, { 1, 0 }, QP_SIDE_SECOND, "draw-to-loss" },
    { { 0, 0.5 }, { 0, 1 }, QP_SIDE_SECOND, "win-to-draw" },
    { { 1, 0 }, { 0, 0 }, QP_SIDE_FIRST, "win-to-loss" },
    { { 0.5, 0 }, { 0.3, 0 }, QP_SIDE_FIRST, NULL }, /* an open game is no draw */
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const QpChoice *turn = qp_verdict_find_turn (
        (QpVerdict){ cases[i].winrates[0], .scored = TRUE, .draw = cases[i].draws[0] },
        (QpVerdict){ cases[i].winrates[1], 0.5, .scored = TRUE, .draw = cases[i].draws[1] },
        cases[i].side);

      g_assert_cmpstr (turn != NULL ? turn->id : NULL, ==, cases[i].turn);
    }
}

/* On 9×9 the opening is the first twelve moves. */
static void
test_accuracy_by_stage (void)
{
  g_autoptr (GString) text = g_string_new ("(;SZ[9]QE[500]");
  g_autoptr (QpRecord) record = NULL;
  g_autoptr (QpReview) summary = NULL;
  double accuracy[QP_N_STAGES][2];

  for (int i = 0; i < 16; i++)
    g_string_append_printf (text, ";%c[%c%c]QE[500 %d]", "BW"[i % 2], 'a' + i / 2, "cg"[i % 2],
                            i >= 12 && i % 2 == 1 ? 200 : 0);
  record = qp_test_import (g_string_append_c (text, ')')->str);
  summary = qp_review_read (record);
  qp_review_get_stages (summary, record, accuracy);
  g_assert_cmpfloat (accuracy[0][QP_SIDE_SECOND], ==, 100);
  g_assert_cmpfloat_with_epsilon (accuracy[1][QP_SIDE_SECOND], 36.8, 0.1);
  g_assert_cmpfloat (accuracy[1][QP_SIDE_FIRST], ==, 100);
  g_assert_cmpfloat (accuracy[2][QP_SIDE_FIRST], <, 0);
}

static char *
compare_in_go (const char *sgf, const char *played, const char *better)
{
  g_autoptr (QpRecord) record = qp_test_import (sgf);
  const QpGame *game = qp_record_get_game (record);
  const QpPosition *position = qp_record_get_position (record);
  QpCandidate lines[2] = { 0 };

  for (int i = 0; i < 2; i++)
    {
      g_auto (GStrv) words = qp_split_words (i == 0 ? played : better);

      for (char **word = words; *word != NULL; word++)
        lines[i].line[lines[i].length++] = game->notation->parse_move (position, *word, NULL);
    }
  return game->study->compare (position, &lines[0], &lines[1]);
}

/* X has three in a row in the corner, and the middle one decides.
 *   . . . X O
 *   X X X X O
 *   O O O O O */
#define STRAIGHT_THREE "(;SZ[9]AB[ab:db][da][cg][gg][ef]AW[ac:ec][ea:eb][gc]"

static void
test_reasons_in_go (void)
{
  g_autofree char *dies = compare_in_go (STRAIGHT_THREE ")", "G5 B9", "B9 G5");
  g_autofree char *lives = compare_in_go (STRAIGHT_THREE "PL[W])", "G5 B9", "B9 G5");

  assert_contains (dies, "lets 5 stones around ");
  assert_contains (lives, "misses killing 5 stones around ");
  assert_text (compare_in_go ("(;SZ[9]AB[cc]AW[cb][bc][bd][dc])", "C6", "G3"),
               "runs on in a ladder that is lost");
  assert_text (compare_in_go ("(;SZ[19]AB[dd]AW[pp])", "D15", "Q16"),
               "leaves a larger move elsewhere");
}

static void
test_odd_values (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;SZ[9]QE[500];B[ee]QE[400 99999];W[cc]QE[nonsense];B[gg]QE[1])");
  g_autoptr (QpReview) summary = qp_review_read (record);

  g_assert_cmpuint (summary->verdicts->len, ==, 2);
  g_assert_cmpfloat (g_array_index (summary->verdicts, QpVerdict, 1).loss, ==, 1);
  g_assert_cmpfloat (summary->accuracy[QP_SIDE_SECOND], <, 0);
}

static void
test_lost_game_does_not_flatter (void)
{
  g_autoptr (QpRecord) record = qp_test_import (
    "(;SZ[9]QE[1000];B[aa]QE[0 1000];W[cc]QE[0 0];B[ai]QE[0 0];W[gg]QE[0 0];B[ia]QE[0 0])");
  g_autoptr (QpReview) summary = qp_review_read (record);

  g_assert_cmpfloat_with_epsilon (summary->accuracy[QP_SIDE_FIRST], 9.7, 0.1);
  g_assert_cmpfloat (summary->accuracy[QP_SIDE_SECOND], ==, 100);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/review/says-why", test_says_why);
  g_test_add_func ("/review/is-kept-and-undone", test_is_kept_and_undone);
  g_test_add_func ("/review/replaces-itself", test_replaces_itself);
  g_test_add_func ("/review/refusals", test_refusals);
  g_test_add_func ("/review/repeats-on-any-threads", test_repeats_on_any_threads);
  g_test_add_func ("/review/grades-go-by-points", test_grades_go_by_points);
  g_test_add_func ("/review/stops-at-the-cursor", test_stops_at_the_cursor);
  g_test_add_func ("/review/keeps-the-players-lines", test_keeps_the_players_lines);
  g_test_add_func ("/review/replaces-an-older-review", test_replaces_an_older_review);
  g_test_add_func ("/review/stored", test_stored_review);
  g_test_add_func ("/review/stored-chances", test_stored_chances);
  g_test_add_func ("/review/results-thrown-away", test_turns);
  g_test_add_func ("/review/accuracy-by-stage", test_accuracy_by_stage);
  g_test_add_func ("/review/reasons-in-go", test_reasons_in_go);
  g_test_add_func ("/review/odd-values", test_odd_values);
  g_test_add_func ("/review/lost-game-does-not-flatter", test_lost_game_does_not_flatter);
  return qp_test_run ();
}
