#include "qp-document-slot.h"
#include "qp-paths.h"
#include "qp-test.h"

#include <glib/gstdio.h>

static void
count (int *times)
{
  (*times)++;
}

/* Its game has a move that is not yet on disk. */
static QpDocumentSlot *
create_slot (QpWriteQueue *queue)
{
  QpDocumentSlot *slot = g_object_new (QP_TYPE_DOCUMENT_SLOT, NULL);
  g_autoptr (QpMatch) match = qp_match_new_game (qp_test_start ("gomoku", "", ""), (int[]){ 0, 0 });
  g_autoptr (QpDocument) document = qp_document_new (match, NULL, queue);

  qp_document_slot_replace (slot, document);
  g_assert_true (qp_document_slot_get (slot) == document);
  qp_match_start (match);
  g_assert_true (qp_match_play (match,
                                qp_test_game ("gomoku")->notation->parse_move (
                                  qp_record_get_position (qp_match_get_record (match)), "h8", NULL),
                                NULL));
  g_assert_false (qp_document_is_safe (document));
  return slot;
}

static void
test_leaves_once_safe (void)
{
  g_autoptr (QpWriteQueue) queue = qp_write_queue_new ();
  g_autoptr (QpDocumentSlot) slot = create_slot (queue);
  g_autoptr (QpDocument) old = g_object_ref (qp_document_slot_get (slot));
  g_autoptr (GCancellable) loading = g_cancellable_new ();

  qp_document_slot_expect (slot, loading);
  qp_document_slot_replace (slot, NULL);
  g_assert_true (g_cancellable_is_cancelled (loading));
  g_assert_true (qp_document_slot_get (slot) == old);
  wait_until (qp_document_slot_get (slot) == NULL);
  g_assert_true (qp_document_is_safe (old));
  g_assert_false (qp_document_slot_hold_close (slot));
}

static void
test_stuck (void)
{
  g_autoptr (QpWriteQueue) queue = qp_write_queue_new ();
  g_autofree char *folder = qp_get_autosave_dir ();
  g_autofree char *above = g_path_get_dirname (folder);
  g_autoptr (QpDocumentSlot) slot = NULL;
  int stuck = 0, closed = 0;

  g_mkdir_with_parents (above, 0700);
  g_assert_true (g_file_set_contents (folder, "in the way", -1, NULL));
  slot = create_slot (queue);
  g_signal_connect_swapped (slot, "stuck", G_CALLBACK (count), &stuck);
  g_signal_connect_swapped (slot, "closed", G_CALLBACK (count), &closed);

  qp_document_slot_replace (slot, NULL);
  wait_until (stuck == 1);
  qp_document_slot_stay (slot);
  g_assert_nonnull (qp_document_slot_get (slot));

  g_assert_true (qp_document_slot_hold_close (slot));
  wait_until (stuck == 2);
  g_assert_cmpint (closed, ==, 0);
  qp_document_slot_discard (slot);
  g_assert_cmpint (closed, ==, 1);
  qp_write_queue_drain (queue);
  g_remove (folder);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/slot/one-that-cannot-be-written-waits-for-an-answer", test_stuck);
  g_test_add_func ("/slot/a-game-leaves-once-it-is-on-disk", test_leaves_once_safe);
  return qp_test_run ();
}
