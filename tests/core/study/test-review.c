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
    qp_reviewer_new (record, NULL, &(QpLimits){ .nodes = nodes, .threads = 1 }, NULL);

  g_assert_true (qp_reviewer_run (reviewer, NULL, NULL));
  g_assert_cmpfloat (qp_reviewer_get_progress (reviewer), >, 0.6);
  return reviewer;
}

static void
review (QpMatch *match, guint64 nodes)
{
  g_autoptr (QpReviewer) reviewer = think (qp_match_get_record (match), nodes);

  g_assert_true (qp_reviewer_annotate (reviewer, match, NULL));
}

static void
assert_remark (QpMatch *match, guint step, const char *part)
{
  g_autofree char *remark =
    qp_verdict_get_remark (qp_record_get_step (qp_match_get_record (match), step)->node);

  assert_contains (remark, part);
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

  review (xiangqi, 3000);
  assert_remark (xiangqi, 5, "Blunder: loses a cannon. Better is ");
  review (gomoku, 3000);
  assert_remark (gomoku, 1, "allows a forced win in 2");
  review (go, 30);
  assert_remark (go, 1, ": loses about ");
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
  g_autoptr (QpReviewer) endless = qp_reviewer_new (
    qp_match_get_record (match), NULL, &(QpLimits){ .time_ms = 3600000, .threads = 3 }, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (qp_reviewer_new (empty, NULL, &(QpLimits){ 0 }, NULL));
  qp_edit_delete (match);
  g_assert_false (qp_reviewer_annotate (stale, match, NULL));
  g_cancellable_cancel (cancellable);
  g_assert_false (qp_reviewer_run (endless, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_workers (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("xiangqi", "", XIANGQI_GAME " g6g5 g4g5 a6a5 a3a4 a5a4");
  g_autoptr (QpReviewer) reviewer =
    qp_reviewer_new (record, NULL, &(QpLimits){ .nodes = 500, .threads = 3 }, NULL);
  g_autoptr (QpReview) summary = NULL;

  g_assert_true (qp_reviewer_run (reviewer, NULL, NULL)
                 && qp_reviewer_write (reviewer, record, NULL));
  summary = qp_review_read (record);
  for (guint i = 1; i < qp_record_get_length (record); i++)
    g_assert_cmpfloat (g_array_index (summary->verdicts, QpVerdict, i).loss, >=, 0);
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
  g_test_add_func ("/review/workers", test_workers);
  g_test_add_func ("/review/odd-values", test_odd_values);
  g_test_add_func ("/review/lost-game-does-not-flatter", test_lost_game_does_not_flatter);
  return qp_test_run ();
}
