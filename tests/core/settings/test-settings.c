#include "qp-settings.h"
#include "qp-test.h"

static void
test_stored (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("QP_TEST_STORED"), "settings-1.ini", NULL);
  g_autoptr (QpWriteQueue) queue = qp_write_queue_new ();
  g_autoptr (QpSettings) settings = qp_settings_new (path, queue);
  g_autoptr (QpOptions) options = qp_settings_get_options (settings, qp_test_game ("go"));
  g_autoptr (QpOptions) style = qp_settings_get_style (settings, qp_test_game ("xiangqi"));
  g_auto (GStrv) recent = qp_settings_get_recent (settings);
  int levels[2];

  qp_settings_get_levels (settings, qp_test_game ("go"), levels);
  g_assert_true (levels[0] == 6 && levels[1] == 0);
  g_assert_false (qp_settings_get_following (settings, qp_test_game ("go")));
  g_assert_true (qp_settings_get_following (settings, qp_test_game ("gomoku")));
  g_assert_cmpint (qp_settings_get_theme (settings), ==, QP_THEME_NIGHT);
  g_assert_false (qp_settings_get_flag (settings, "sounds"));
  g_assert_cmpint (qp_settings_get_number (settings, "export-width"), ==, 2000);
  assert_text (qp_settings_get_text (settings, "author"), "棋友");
  g_assert_cmpstr (qp_options_get (options, "size"), ==, "9x13");
  g_assert_null (qp_options_get (options, "komi"));
  g_assert_cmpstr (qp_options_get (style, "pieces"), ==, "traditional");
  g_assert_cmpstrv (recent,
                    ((const char *[]){ "file:///games/b.sgf", "file:///games/a.sgf", NULL }));
}

static void
test_odd_file (void)
{
  g_autofree char *path = qp_test_path ("settings.ini");
  g_autoptr (QpWriteQueue) queue = qp_write_queue_new ();
  g_autoptr (QpSettings) settings = NULL;
  g_autoptr (QpOptions) options = NULL;
  g_autofree char *saved = NULL;

  g_file_set_contents (
    path,
    "\ufeff[General]\r\ntheme=paper\r\nnot a setting\r\nexport-width=7\r\nsounds=maybe\r\nfuture=kept\r\n[Options go]\r\nsize=99\r\n",
    -1, NULL);
  settings = qp_settings_new (path, queue);
  options = qp_settings_get_options (settings, qp_test_game ("go"));
  g_assert_cmpint (qp_settings_get_theme (settings), ==, QP_THEME_PAPER);
  g_assert_cmpint (qp_settings_get_number (settings, "export-width"), ==, 1200);
  g_assert_true (qp_settings_get_flag (settings, "sounds"));
  g_assert_cmpstr (qp_options_get (options, "size"), ==, "19");

  g_object_set (settings, "author", "a\n[b]=c", NULL);
  qp_write_queue_drain (queue);
  saved = qp_test_read (path);
  assert_contains (saved, "future=kept");

  g_object_unref (settings);
  settings = qp_settings_new (path, queue);
  assert_text (qp_settings_get_text (settings, "author"), "a\n[b]=c");
}

static void
test_two_copies (void)
{
  g_autofree char *path = qp_test_path ("settings.ini");
  const QpGame *go = qp_test_game ("go");
  g_autoptr (QpWriteQueue) queue = qp_write_queue_new ();
  g_autoptr (QpSettings) first = qp_settings_new (path, queue);
  g_autoptr (QpSettings) second = qp_settings_new (path, queue);
  g_autoptr (QpSettings) third = NULL;
  g_autoptr (GFile) a = g_file_new_for_uri ("file:///a.sgf");
  g_autoptr (GFile) b = g_file_new_for_uri ("file:///b.sgf");
  g_auto (GStrv) recent = NULL;
  g_auto (GStrv) engines = NULL;

  g_object_set (first, "theme", "night", NULL);
  qp_settings_add_recent (first, a);
  qp_settings_set_engine (first, go, "kept", "", 1);
  qp_settings_set_engine (first, go, "removed", "", 1);
  g_object_set (second, "sounds", FALSE, NULL);
  qp_settings_add_recent (second, b);
  qp_settings_set_engine (second, go, "other", "", 1);
  qp_settings_remove_engine (first, go, "removed");
  qp_write_queue_drain (queue);

  third = qp_settings_new (path, queue);
  g_assert_cmpint (qp_settings_get_theme (third), ==, QP_THEME_NIGHT);
  g_assert_false (qp_settings_get_flag (third, "sounds"));
  assert_text (g_strjoinv (" ", recent = qp_settings_get_recent (third)),
               "file:///b.sgf file:///a.sgf");
  assert_text (g_strjoinv (" ", engines = qp_settings_list_engines (third, go)), "kept other");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/settings/the-stored-format-still-opens", test_stored);
  g_test_add_func ("/settings/bad-values-give-defaults-and-unknown-keys-are-kept", test_odd_file);
  g_test_add_func ("/settings/two-running-copies-keep-each-others-changes", test_two_copies);
  return qp_test_run ();
}
