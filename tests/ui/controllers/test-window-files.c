#include "driver.h"
#include "qp-paths.h"

#include <glib/gstdio.h>

static GdkClipboard *
get_clipboard (QpWindow *window)
{
  return gtk_widget_get_clipboard (GTK_WIDGET (window));
}

static char *
read_clipboard (QpWindow *window)
{
  g_autoptr (GAsyncResult) result = NULL;

  gdk_clipboard_read_text_async (get_clipboard (window), NULL, qp_test_keep_result, &result);
  wait_until (result != NULL);
  return gdk_clipboard_read_text_finish (get_clipboard (window), result, NULL);
}

static void
test_fen (QpWindow *window)
{
  driver_start_game (window, "xiangqi", "", 0, 4);
  gdk_clipboard_set_text (get_clipboard (window), "rnbakabnr/9/1c5c1/8/8/8/8/1C5C1/9/RNBAKABNR w");
  xdotool ("key ctrl+v");
  wait_until (toast_says (window, "rank 6 has 8 files"));

  gdk_clipboard_set_text (get_clipboard (window), "4k4/9/4e4/9/9/9/9/2H6/9/3K5 r\n");
  xdotool ("key ctrl+v");
  wait_until (qp_props_get (qp_record_get_root (qp_window_get_record (window)), "FEN") != NULL);
  act (window, "copy", NULL);
  assert_text (read_clipboard (window), "4k4/9/4b4/9/9/9/9/2N6/9/3K5 w - - 0 1");
  g_assert_true (qp_match_is_own_game (qp_window_get_match (window)));
}

static void
test_record_and_picture (QpWindow *window)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GdkTexture) picture = NULL;

  driver_start_game (window, "go", "size=9", 0, 0);
  act (window, "play", "E5");
  xdotool ("key ctrl+c");
  wait_until (toast_says (window, "Copied the record"));
  driver_start_game (window, "gomoku", "", 0, 0);
  xdotool ("key ctrl+v");
  wait_until (count_moves (window) == 1);
  assert_text (qp_test_moves (qp_window_get_record (window)), "E5");

  g_object_set (qp_window_get_settings (window), "export-width", 640, NULL);
  xdotool ("key ctrl+e");
  click_label (wait_for_window ("Export Picture"), "Copy to Clipboard");
  wait_until (toast_says (window, "Copied the picture"));
  gdk_clipboard_read_texture_async (get_clipboard (window), NULL, qp_test_keep_result, &result);
  wait_until (result != NULL);
  picture = gdk_clipboard_read_texture_finish (get_clipboard (window), result, NULL);
  g_assert_cmpint (gdk_texture_get_width (picture), ==, 640);
}

static void
test_text_stays_text (QpWindow *window)
{
  g_autofree char *path = qp_test_path ("<i>&_.sgf");

  g_file_set_contents (path, "(;PB[<b>A&B</b>];B[aa]C[<span>1 < 2];W[aa])", -1, NULL);
  act (window, "open-file", path);
  wait_until (find_label (GTK_WIDGET (window), "<b>A&B</b>") != NULL);
  assert_text (get_comment (window), "<span>1 < 2");
  g_assert_nonnull (find_label (
    GTK_WIDGET (window), "Move 2 [aa]: That point is occupied. The game is shown up to there"));

  act (window, "start-page", NULL);
  wait_until (find_label (GTK_WIDGET (window), "<i>&_.sgf") != NULL);
}

static void
test_failures (QpWindow *window)
{
  g_autofree char *path = qp_test_path ("missing/game.sgf");

  driver_start_game (window, "gomoku", "", 0, 0);
  act (window, "play", "h8");
  act (window, "save-to", path);
  wait_until (toast_says (window, "Could not save “game.sgf”"));
  act (window, "open-file", path);
  wait_until (toast_says (window, "Could not open “game.sgf”"));
  g_assert_true (count_moves (window) == 1
                 && qp_document_is_modified (qp_window_get_document (window)));
}

static void
test_continue (QpWindow *window)
{
  driver_start_game (window, "gomoku", "", 0, 0);
  act (window, "play", "h8");
  act (window, "play", "h9");
  act (window, "new-game", "go");
  wait_until (qp_window_get_game (window) == qp_test_game ("go"));

  act (window, "start-page", NULL);
  click_label (window, "Gomoku · 2 moves");
  wait_until (count_moves (window) == 2);
}

static void
test_trash (QpWindow *window)
{
  g_autofree char *trash = g_build_filename (g_get_user_data_dir (), "Trash", "files", NULL);
  g_autoptr (GDir) dir = NULL;
  GtkWidget *entry;

  driver_start_game (window, "gomoku", "", 0, 0);
  act (window, "play", "h8");
  act (window, "start-page", NULL);
  wait_until (find_label (GTK_WIDGET (window), "Gomoku · 1 move") != NULL);

  entry =
    gtk_widget_get_ancestor (find_label (GTK_WIDGET (window), "Gomoku · 1 move"), GTK_TYPE_BUTTON);
  gtk_widget_activate (gtk_widget_get_next_sibling (entry));
  wait_until (toast_says (window, "Moved the game to the trash"));
  dir = g_dir_open (trash, 0, NULL);
  assert_contains (g_dir_read_name (dir), "gomoku");
}

static void
test_close_asks_only_if_unsafe (QpWindow *window)
{
  g_autofree char *folder = qp_get_autosave_dir ();
  GtkWidget *watched = GTK_WIDGET (window);

  qp_write_queue_drain (qp_window_get_config (window)->queue);
  g_assert_true (g_file_set_contents (folder, "in the way", -1, NULL));
  driver_start_game (window, "gomoku", "", 0, 0);
  act (window, "play", "h8");
  wait_until (toast_says (window, "Autosave is not working"));

  gtk_window_close (GTK_WINDOW (window));
  click_label (wait_for_window ("This Game Is Not Saved"), "Cancel");
  wait_until (count_toplevels () == 1);
  g_assert_cmpuint (count_moves (window), ==, 1);

  g_object_add_weak_pointer (G_OBJECT (watched), (gpointer *) &watched);
  gtk_window_close (GTK_WINDOW (window));
  click_label (wait_for_window ("This Game Is Not Saved"), "Discard*");
  wait_until (watched == NULL);
}

/* Opens a new file of one move, and plays a second. */
static char *
open_and_play (QpWindow *window)
{
  char *path = qp_test_path ("game.sgf");

  g_file_set_contents (path, "(;GM[1]SZ[9]PB[A];B[ee])", -1, NULL);
  act (window, "open-file", path);
  wait_until (count_moves (window) == 1);
  act (window, "play", "C3");
  return path;
}

static void
test_changed_on_disk (QpWindow *window)
{
  g_autofree char *path = open_and_play (window);
  g_autofree char *beside = qp_test_path ("game-2.sgf");
  g_autofree char *kept = NULL;
  g_autofree char *replaced = NULL;

  g_file_set_contents (path, "(;C[theirs])", -1, NULL);
  act (window, "save", NULL);
  click_label (wait_for_window ("The File Has Changed"), "Cancel");
  wait_until (count_toplevels () == 1);
  g_assert_true (qp_document_is_modified (qp_window_get_document (window)));

  act (window, "save", NULL);
  click_label (wait_for_window ("The File Has Changed"), "Keep Both");
  wait_until (toast_says (window, "Saved “game-2.sgf”"));
  assert_text (qp_test_read (path), "(;C[theirs])");
  assert_contains (kept = qp_test_read (beside), "W[cg]");

  g_file_set_contents (beside, "(;C[theirs again])", -1, NULL);
  act (window, "play", "G7");
  act (window, "save", NULL);
  click_label (wait_for_window ("The File Has Changed"), "Replace*");
  wait_until (!qp_document_is_modified (qp_window_get_document (window)));
  assert_contains (replaced = qp_test_read (beside), "B[gc]");
}

static void
test_already_open (QpWindow *window)
{
  GApplication *application = G_APPLICATION (qp_window_get_config (window)->application);
  g_autofree char *path = open_and_play (window);
  g_autofree char *link = qp_test_path ("link.sgf");
  g_autofree char *other = qp_test_path ("other.sgf");
  g_autoptr (GFile) linked = g_file_new_for_path (link);
  g_autoptr (GFile) twice = g_file_new_for_path (other);

  g_assert_true (g_file_make_symbolic_link (linked, path, NULL, NULL));
  act (window, "open-file", path);
  act (window, "open-file", link);
  g_application_open (application, &linked, 1, "");
  qp_test_idle (200);
  g_assert_true (count_toplevels () == 1 && count_moves (window) == 2);

  /* Neither window has it yet when the other starts to read it. */
  g_file_set_contents (other, "(;GM[1]SZ[9];B[aa])", -1, NULL);
  g_application_open (application, (GFile *[]){ twice, twice }, 2, "");
  wait_until (count_toplevels () == 2);
  gtk_window_destroy (GTK_WINDOW (qp_window_find (GTK_APPLICATION (application), twice)));
}

static void
test_changes_wait (QpWindow *window)
{
  g_autofree char *path = open_and_play (window);

  act (window, "start-page", NULL);
  wait_until (qp_window_get_document (window) == NULL);
  act (window, "open-file", path);
  wait_until (count_moves (window) == 1);
  click_label (window, "Continue with Them");
  wait_until (count_moves (window) == 2);
  qp_test_idle (200);
  g_assert_null (find_label (GTK_WIDGET (window), "Continue with Them"));
}

static void
test_encoding_in_doubt (QpWindow *window)
{
  g_autofree char *path = qp_test_path ("doubt.sgf");

  g_file_set_contents (path, "(;GM[1]CA[none-such]SZ[9]PB[\x81];B[ee])", -1, NULL);
  act (window, "open-file", path);
  wait_until (find_label (GTK_WIDGET (window), "*encoding*") != NULL);
  click_label (window, "Reopen…");
  g_assert_nonnull (find_label (GTK_WIDGET (wait_for_window ("Reopen")), "Encoding"));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/window/files/fen-copy-and-paste", test_fen);
  driver_add_test ("/window/files/record-and-picture-on-the-clipboard", test_record_and_picture);
  driver_add_test ("/window/files/text-stays-text", test_text_stays_text);
  driver_add_test ("/window/files/failures-keep-the-game", test_failures);
  driver_add_test ("/window/files/a-game-left-behind-can-be-continued", test_continue);
  driver_add_test ("/window/files/or-moved-to-the-trash", test_trash);
  driver_add_test ("/window/files/closing-asks-if-autosave-fails", test_close_asks_only_if_unsafe);
  driver_add_test ("/window/files/a-file-changed-on-disk-is-kept", test_changed_on_disk);
  driver_add_test ("/window/files/an-open-file-is-not-opened-again", test_already_open);
  driver_add_test ("/window/files/opening-tells-of-unsaved-changes", test_changes_wait);
  driver_add_test ("/window/files/a-doubtful-encoding-offers-reopen", test_encoding_in_doubt);
  return qp_test_run ();
}
