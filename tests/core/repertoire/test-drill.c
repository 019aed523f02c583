#include "qp-drill-progress.h"
#include "qp-drill.h"
#include "qp-symmetry.h"
#include "qp-test.h"

#define DAY ((gint64) 86400)

static QpWriteQueue *queue;
static GFile *file;

/* Red's repertoire: a move against each of two replies, and one that is marked as bad. */
static const char cannon[] =
  "(;GM[7](;W[h2e2](;B[h9g7];W[h0g2]C[Develop])(;B[h7e7];W[i0i1]))(;W[a3a4]BM[1]))";

static QpDrill *
start (const char *text, QpSide side)
{
  g_autoptr (QpRecord) record = qp_test_import (text);
  g_autoptr (GAsyncResult) result = NULL;
  QpDrill *drill;

  qp_drill_new_async (record, file, queue, qp_test_keep_result, &result);
  wait_until (result != NULL);
  if ((drill = qp_drill_new_finish (result, NULL)) == NULL)
    return NULL;
  qp_drill_start_line (drill, side);
  wait_until (qp_drill_get_state (drill)->phase != QP_DRILL_WAITING);
  return drill;
}

static void
forget_progress (void)
{
  qp_write_queue_drain (queue);
  g_file_delete (file, NULL, NULL);
}

/* With no @move, it starts another line. */
static void
play (QpDrill *drill, const char *move, QpDrillPhase phase, const char *moves)
{
  QpMatch *match = qp_drill_get_match (drill);

  if (move != NULL)
    g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), move), NULL));
  else
    qp_drill_start_line (drill, qp_drill_get_state (drill)->side);
  wait_until (qp_drill_get_state (drill)->phase != QP_DRILL_WAITING);
  g_assert_cmpint (qp_drill_get_state (drill)->phase, ==, phase);
  assert_text (qp_test_moves (qp_match_get_record (match)), moves);
}

static void
test_missed_line_comes_back (void)
{
  g_autoptr (QpDrill) drill = start (cannon, QP_SIDE_FIRST);

  g_assert_cmpuint (qp_drill_get_state (drill)->n_positions, ==, 3);
  play (drill, "h2e2", QP_DRILL_ASKING, "h2e2 h9g7");
  play (drill, "a0a1", QP_DRILL_CORRECTING, "h2e2 h9g7");
  play (drill, "h0g2", QP_DRILL_LINE_OVER, "h2e2 h9g7 h0g2");
  g_assert_cmpstr (qp_drill_get_state (drill)->comment, ==, "Develop");

  /* Nothing is written as a drill ends, so this is as after a crash. It is the mirror image now. */
  qp_write_queue_drain (queue);
  g_object_unref (drill);
  drill = start (cannon, QP_SIDE_FIRST);
  g_assert_true (qp_drill_get_state (drill)->n_known == 1
                 && qp_drill_get_state (drill)->n_missed == 1);
  play (drill, "b2e2", QP_DRILL_ASKING, "b2e2 b9c7");
  play (drill, "b0c2", QP_DRILL_LINE_OVER, "b2e2 b9c7 b0c2");

  play (drill, NULL, QP_DRILL_ASKING, "");
  play (drill, "h2e2", QP_DRILL_ASKING, "h2e2 h7e7");
  play (drill, "i0i1", QP_DRILL_LINE_OVER, "h2e2 h7e7 i0i1");
  g_assert_cmpuint (qp_drill_get_state (drill)->n_known, ==, 3);
  forget_progress ();
}

static void
test_bad_moves (void)
{
  g_autoptr (QpDrill) drill = start (cannon, QP_SIDE_FIRST);

  play (drill, "a3a4", QP_DRILL_CORRECTING, "");
  g_assert_null (start ("(;GM[7])", QP_SIDE_FIRST));
  forget_progress ();
}

static void
test_other_move (void)
{
  g_autoptr (QpDrill) drill = start ("(;SZ[9];B[ee](;W[ec])(;W[cc];B[dc];W[cd]))", QP_SIDE_SECOND);

  play (drill, "E3", QP_DRILL_DIVERTING, "E5");
  g_assert_cmpuint (qp_drill_get_state (drill)->n_missed, ==, 0);
  forget_progress ();
}

static void
note (QpDrillProgress *progress, gboolean right, gint64 now)
{
  g_free (qp_drill_progress_note (progress, 1, right, now));
}

static void
test_intervals (void)
{
  g_autoptr (QpDrillProgress) progress = qp_drill_progress_read (file);

  note (progress, TRUE, 0);
  note (progress, TRUE, 60);
  g_assert_cmpint (qp_drill_progress_get (progress, 1, DAY), ==, QP_RECALL_DUE);
  note (progress, TRUE, DAY);
  g_assert_cmpint (qp_drill_progress_get (progress, 1, 3 * DAY), ==, QP_RECALL_KNOWN);
  g_assert_cmpint (qp_drill_progress_get (progress, 1, 4 * DAY), ==, QP_RECALL_DUE);
  note (progress, FALSE, 2 * DAY);
  g_assert_cmpint (qp_drill_progress_get (progress, 1, 2 * DAY), ==, QP_RECALL_MISSED);
}

static guint64
get_key (const char *moves)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", moves);
  QpKeys keys = qp_game_get_keys (qp_record_get_game (record), qp_record_get_position (record));

  return keys.by_symmetry[qp_keys_find_least (&keys)];
}

/* It has a line of a later version, and one that a crash cut short. */
static void
test_stored (void)
{
  g_autoptr (GFile) stored =
    g_file_new_build_filename (g_getenv ("QP_TEST_STORED"), "drill-1.txt", NULL);
  g_autoptr (QpDrillProgress) progress = qp_drill_progress_read (stored);
  gint64 then = 1798700000;

  g_assert_cmpint (qp_drill_progress_get (progress, get_key (""), then + 2 * DAY), ==,
                   QP_RECALL_KNOWN);
  g_assert_cmpint (qp_drill_progress_get (progress, get_key ("b2e2 b9c7"), then), ==,
                   QP_RECALL_MISSED);
  g_assert_cmpint (qp_drill_progress_get (progress, get_key ("h2e2 h7e7"), then), ==,
                   QP_RECALL_NEW);

  assert_text (qp_drill_progress_note (progress, 1, TRUE, 5), "1 0000000000000001 1 5;\n");
}

int
main (int argc, char **argv)
{
  int status;

  qp_test_init (&argc, &argv);
  queue = qp_write_queue_new ();
  file = g_file_new_build_filename (g_get_user_data_dir (), "drills", "progress.txt", NULL);
  g_test_add_func ("/drill/a-missed-line-comes-back-and-in-any-orientation",
                   test_missed_line_comes_back);
  g_test_add_func ("/drill/a-bad-move-is-no-answer", test_bad_moves);
  g_test_add_func ("/drill/a-second-right-move-is-asked-for", test_other_move);
  g_test_add_func ("/drill/what-is-known-comes-back-ever-later", test_intervals);
  g_test_add_func ("/drill/stored-progress-1", test_stored);
  status = qp_test_run ();
  g_object_unref (file);
  g_object_unref (queue);
  return status;
}
