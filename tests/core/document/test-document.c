#include "qp-autosave.h"
#include "qp-document.h"
#include "qp-edit.h"
#include "qp-paths.h"
#include "qp-test.h"

#include <glib/gstdio.h>

static QpWriteQueue *writer;

static QpDocument *
adopt (QpMatch *match, GFile *source)
{
  QpDocument *document = qp_document_new (match, source, writer);

  g_object_unref (match);
  return document;
}

static QpDocument *
start (void)
{
  return adopt (qp_match_new_game (qp_test_start ("go", "size=9", ""), (int[]){ 0, 0 }), NULL);
}

static void
play (QpDocument *document, const char *move)
{
  QpMatch *match = qp_document_get_match (document);

  g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), move), NULL));
}

static GArray *
list_drafts (void)
{
  g_autoptr (GAsyncResult) result = NULL;

  qp_write_queue_drain (writer);
  qp_autosave_list_async (10, NULL, qp_test_keep_result, &result);
  wait_until (result != NULL);
  return qp_autosave_list_finish (result, NULL);
}

static guint
count_drafts (void)
{
  g_autoptr (GArray) drafts = list_drafts ();

  return drafts->len;
}

static gboolean
save (QpDocument *document, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;

  qp_document_save_async (document, file, qp_test_keep_result, &result);
  wait_until (result != NULL);
  return qp_document_save_finish (document, result, NULL, NULL);
}

static QpDocument *
continue_draft (void)
{
  g_autoptr (GArray) drafts = list_drafts ();
  QpAutosave *draft = &g_array_index (drafts, QpAutosave, 0);

  g_assert_cmpuint (drafts->len, ==, 1);
  return adopt (qp_match_new (g_steal_pointer (&draft->record)), draft->file);
}

static void
test_autosave_until_saved (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autofree char *nowhere = qp_test_path ("missing/game.sgf");
  g_autoptr (QpDocument) first = start ();
  g_autoptr (QpDocument) second = NULL;

  g_assert_cmpuint (count_drafts (), ==, 0);
  play (first, "E5");
  play (first, "C3");
  play (first, "G7");
  qp_match_undo (qp_document_get_match (first));

  second = continue_draft ();
  assert_text (qp_test_moves (qp_match_get_record (qp_document_get_match (second))), "E5 C3");
  g_assert_true (qp_document_is_modified (second));

  g_assert_false (save (second, nowhere));
  g_assert_cmpuint (count_drafts (), ==, 1);
  g_assert_true (save (second, path));
  g_assert_cmpuint (count_drafts (), ==, 0);
  g_assert_false (qp_document_is_modified (second));
}

static void
test_origin (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autoptr (QpDocument) first = start ();
  g_autoptr (QpDocument) second = NULL;
  g_autofree char *saved = NULL;

  g_assert_true (save (first, path));
  play (first, "E5");
  second = continue_draft ();
  g_assert_cmpstr (g_file_peek_path (qp_document_get_file (second)), ==, path);

  g_assert_true (save (second, path));
  saved = qp_test_read (path);
  g_assert_true (strstr (saved, "B[ee]") != NULL && strstr (saved, "QF[") == NULL
                 && strstr (saved, "QV[") == NULL);
  g_assert_cmpuint (count_drafts (), ==, 0);
}

static void
test_move_during_save (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (QpDocument) document = start ();

  play (document, "E5");
  qp_document_save_async (document, file, NULL, NULL);
  play (document, "C3");
  g_assert_cmpuint (count_drafts (), ==, 1);
  g_assert_true (qp_document_is_modified (document) && save (document, path));
  g_assert_cmpuint (count_drafts (), ==, 0);
}

static void
test_foreign_source (void)
{
  g_autoptr (GFile) fen = g_file_new_for_path ("position.fen");
  g_autoptr (GFile) sgf = g_file_new_for_path ("GAME.SGF");
  g_autoptr (QpDocument) other_format =
    adopt (qp_match_new (qp_test_import ("3k5/9/9/9/9/9/9/9/9/4K4 w")), fen);
  g_autoptr (QpDocument) damaged = adopt (qp_match_new (qp_test_import ("(;B[aa] ?? )")), sgf);
  g_autoptr (QpDocument) sound = adopt (qp_match_new (qp_test_import ("(;B[aa])")), sgf);

  g_assert_null (qp_document_get_file (other_format));
  g_assert_null (qp_document_get_file (damaged));
  g_assert_nonnull (qp_document_get_file (sound));
}

static void
test_pasted (void)
{
  g_autoptr (QpDocument) document = adopt (qp_match_new (qp_test_import ("(;B[aa])")), NULL);
  g_autofree char *path = qp_test_path ("game.sgf");

  g_assert_cmpuint (count_drafts (), ==, 1);
  g_assert_true (save (document, path));
  g_assert_cmpuint (count_drafts (), ==, 0);
}

static void
on_failed (int *count)
{
  (*count)++;
}

static void
test_broken_autosave (void)
{
  g_autofree char *folder = qp_get_autosave_dir ();
  g_autoptr (QpDocument) document = start ();
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autofree char *parent = g_path_get_dirname (folder);
  int failures = 0;

  g_mkdir_with_parents (parent, 0755);
  g_rmdir (folder);
  g_assert_true (g_file_set_contents (folder, "in the way", -1, NULL));
  g_signal_connect_swapped (document, "failed", G_CALLBACK (on_failed), &failures);
  play (document, "E5");
  wait_until (failures > 0);
  play (document, "C3");
  qp_test_idle (30);
  qp_write_queue_drain (writer);
  g_assert_true (failures == 1 && !qp_document_is_safe (document));

  g_remove (folder);
  play (document, "G7");
  wait_until (qp_document_is_safe (document));
  g_assert_true (save (document, path));
  qp_write_queue_drain (writer);
}

/* Files as the first release wrote them. They must open, whole, for ever. */
static void
test_stored_formats (void)
{
  g_autofree char *autosave =
    g_build_filename (g_getenv ("QP_TEST_STORED"), "autosave-1.sgf", NULL);
  g_autofree char *counted = g_build_filename (g_getenv ("QP_TEST_STORED"), "counted-1.sgf", NULL);
  g_autoptr (QpMatch) xiangqi = qp_match_new (qp_test_open (autosave));
  g_autoptr (QpMatch) go = qp_match_new (qp_test_open (counted));
  QpRecord *record = qp_match_get_record (xiangqi);
  g_autoptr (GFile) origin = qp_autosave_take_origin (record);

  assert_text (qp_test_moves (record), "e8e7 a1a2 e7e8");
  qp_record_restore_cursor (record);
  assert_text (qp_test_position (record), "9/9/4k4/9/9/9/9/9/R8/3K5 w - - 1 2");
  assert_text (g_file_get_basename (origin), "ending.sgf");
  g_assert_cmpint (qp_match_get_level (xiangqi, QP_SIDE_SECOND), ==, 7);
  g_assert_cmpint (qp_match_get_level (xiangqi, QP_SIDE_FIRST), ==, QP_LEVEL_HUMAN);

  g_assert_true (qp_match_get_status (go)->count->dead[0]);
  g_assert_cmpfloat (qp_match_get_status (go)->result.margin, ==, 8.5);
}

static void
test_other_formats (void)
{
  g_autoptr (QpDocument) document = adopt (qp_match_new (qp_test_import ("(;GM[4];B[hh])")), NULL);
  g_autofree char *psq = qp_test_path ("game.psq");
  g_autofree char *sgf = qp_test_path ("game.sgf");
  g_autofree char *lib = qp_test_path ("game.lib");

  g_assert_false (save (document, lib));
  g_assert_true (save (document, psq));
  assert_text (qp_test_read (psq), "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n-1\r\n");
  g_assert_true (!qp_document_is_modified (document) && qp_document_get_file (document) == NULL);

  /* What the format cannot hold stays in the autosave. */
  qp_edit_set_comment (qp_document_get_match (document), "Mine");
  g_assert_true (save (document, psq) && qp_document_is_modified (document));
  g_assert_cmpuint (count_drafts (), ==, 1);
  g_assert_true (save (document, sgf));
  g_assert_cmpuint (count_drafts (), ==, 0);
}

/* Too large for one slice, and changed between two. */
static void
test_large_collection (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (QpRecord) first = NULL;
  g_autoptr (QpDocument) document = NULL;
  g_autoptr (QpDocument) again = NULL;
  g_autofree char *path = qp_test_path ("all.sgf");
  QpRecord *record;

  for (int i = 0; i < 20000; i++)
    g_string_append (text, "(;SZ[9];B[aa];W[bb])");
  first = qp_test_import (text->str);
  document = adopt (
    qp_match_new (qp_record_open (qp_record_get_collection (first), 6666, NULL, NULL)), NULL);
  qp_edit_delete (qp_document_get_match (document));
  play (document, "E5");
  wait_until (qp_document_is_safe (document));

  again = continue_draft ();
  record = qp_match_get_record (qp_document_get_match (again));
  g_assert_true (qp_record_get_n_games (record) == 20000 && qp_record_get_index (record) == 6666);
  assert_text (qp_test_moves (record), "A9 E5");
  g_assert_true (save (again, path));
}

static void
test_stored_collection (void)
{
  g_autoptr (GFile) file =
    g_file_new_build_filename (g_getenv ("QP_TEST_STORED"), "autosave-1-collection.sgf", NULL);
  g_autoptr (QpRecord) record = qp_import_to_show (file, NULL, NULL, NULL, NULL);

  g_assert_true (qp_record_get_index (record) == 1
                 && qp_record_get_game (record) == qp_test_game ("go"));
  assert_text (qp_test_moves (record), "H8 H7");
  g_assert_cmpuint (qp_record_get_warnings (record)->len, ==, 0);
}

int
main (int argc, char **argv)
{
  int status;

  qp_test_init (&argc, &argv);
  writer = qp_write_queue_new ();
  g_test_add_func ("/document/autosaves-until-it-is-saved", test_autosave_until_saved);
  g_test_add_func ("/document/an-autosave-remembers-its-file", test_origin);
  g_test_add_func ("/document/a-move-during-a-save-is-kept", test_move_during_save);
  g_test_add_func ("/document/save-spares-other-formats-and-damaged-files", test_foreign_source);
  g_test_add_func ("/document/a-pasted-game-is-autosaved", test_pasted);
  g_test_add_func ("/document/a-broken-autosave-is-told-once-and-recovers", test_broken_autosave);
  g_test_add_func ("/document/stored-formats-still-open", test_stored_formats);
  g_test_add_func ("/document/saving-in-another-format", test_other_formats);
  g_test_add_func ("/document/a-large-collection-is-autosaved-in-slices", test_large_collection);
  g_test_add_func ("/document/a-stored-collection-opens-where-it-was-left", test_stored_collection);
  status = qp_test_run ();
  g_object_unref (writer);
  return status;
}
