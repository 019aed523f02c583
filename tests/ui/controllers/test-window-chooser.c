#include "driver.h"

/* GTK's own chooser takes a typed path only once it has listed the folder. */
static void
answer_chooser (const char *title, const char *keys, const char *path)
{
  GtkWindow *chooser = wait_for_window (title);

  g_object_add_weak_pointer (G_OBJECT (chooser), (gpointer *) &chooser);
  xdotool ("mousemove 300 25 search --onlyvisible --name '^%s$' windowfocus --sync", title);
  xdotool ("key %s", keys);
  qp_test_idle (200);
  xdotool ("type --delay 1 %s", path);
  for (int tries = 0; chooser != NULL && gtk_widget_get_visible (GTK_WIDGET (chooser)); tries++)
    {
      g_assert_cmpint (tries, <, 60);
      xdotool ("key Return");
      qp_test_idle (500);
    }
  if (chooser != NULL)
    g_object_remove_weak_pointer (G_OBJECT (chooser), (gpointer *) &chooser);
}

static void
test_choosers (QpWindow *window)
{
  g_autofree char *path = qp_test_path ("chosen.sgf");
  g_autofree char *bare = qp_test_path ("chosen");
  g_autofree char *picture = qp_test_path ("chosen.png");
  g_autofree char *saved = NULL;

  driver_start_game (window, "gomoku", "", 0, 0);
  act (window, "play", "h8");
  click_label (window, "Save");
  answer_chooser ("Save Game", "ctrl+a", bare);
  wait_until (!qp_document_is_modified (qp_window_get_document (window)));

  act (window, "play", "a1");
  act (window, "save", NULL);
  wait_until (!qp_document_is_modified (qp_window_get_document (window)));
  saved = qp_test_read (path);
  assert_contains (saved, ";B[hh];W[ao]");

  act (window, "new-game", "go");
  click_label (window, "Open");
  answer_chooser ("Open Game", "ctrl+l", path);
  wait_until (count_moves (window) == 2);

  act (window, "export", NULL);
  click_label (wait_for_window ("Export Picture"), "Export…");
  answer_chooser ("Export To", "ctrl+a", bare);
  wait_until (g_file_test (picture, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/window/chooser/save-open-and-export", test_choosers);
  return qp_test_run ();
}
