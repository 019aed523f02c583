#include "qp-child.h"
#include "qp-test.h"

static gint64
in_ms (int milliseconds)
{
  return g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;
}

static QpChild *
start_puppet (void)
{
  QpChild *child = qp_child_start ((const char *[]){ g_getenv ("QP_TEST_PUPPET"), NULL }, NULL);

  g_assert_nonnull (child);
  return child;
}

static char *
read_line (QpChild *child)
{
  return qp_child_read (child, in_ms (60000), NULL);
}

static void
test_arguments_arrive_whole (void)
{
  const char *argv[] = {
    g_getenv ("QP_TEST_PUPPET"), "棋 盘", "", "a\"b", "c:\\d e\\", "\\\\\"", "*", "$HOME;", NULL
  };
  g_autoptr (QpChild) child = qp_child_start (argv, NULL);

  for (const char **argument = argv + 1; *argument != NULL; argument++)
    assert_text (read_line (child), *argument);
}

static void
test_a_line_stays_one_line (void)
{
  g_autoptr (QpChild) child = start_puppet ();

  qp_child_send (child, "name 张三\nquit");
  assert_text (read_line (child), "name 张三 quit");
}

#ifdef G_OS_WIN32
static void
test_no_console_window (void)
{
  g_autoptr (QpChild) child = start_puppet ();

  qp_child_send (child, "window?");
  assert_text (read_line (child), "no");
}
#endif

static void
test_long_line_is_cut (void)
{
  g_autoptr (QpChild) child = start_puppet ();
  g_autofree char *line = NULL;

  qp_child_send (child, "long");
  line = read_line (child);
  g_assert_true (strlen (line) == 1000000 && g_str_has_suffix (line, "x"));
  assert_text (read_line (child), ""); /* the part that is kept is all spaces */
  assert_text (read_line (child), "short");
}

static void
test_missing_program (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (qp_child_start ((const char *[]){ "qipan-has-no-such-engine", NULL }, &error));
  g_assert_cmpstr (error->message, ==,
                   "Could not start “qipan-has-no-such-engine”: there is no such program");
}

static void
test_end_is_told (void)
{
  g_autoptr (QpChild) child = start_puppet ();
  g_autoptr (GError) error = NULL;

  qp_child_send (child, "quit");
  assert_text (read_line (child), "last words");
  qp_child_send (child, "too late");
  g_assert_null (qp_child_read (child, in_ms (60000), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED);
}

/* Neither sending to it nor freeing it waits for the program. */
static void
test_hung_program (void)
{
  g_autoptr (QpChild) child = start_puppet ();
  g_autofree char *bulk = g_strnfill (1 << 20, 'x');
  g_autoptr (GError) error = NULL;

  qp_child_send (child, "hang");
  qp_child_send (child, bulk);
  g_assert_null (qp_child_read (child, in_ms (50), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
}

static void
test_flood_meets_the_deadline (void)
{
  g_autoptr (QpChild) child = start_puppet ();
  g_autoptr (GError) error = NULL;
  gint64 deadline;

  qp_child_send (child, "flood");
  assert_text (read_line (child), "more");
  deadline = in_ms (50);
  while (error == NULL)
    g_free (qp_child_read (child, deadline, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
}

#define start_transcript(...)                                                                      \
  qp_child_start (                                                                                 \
    (const char *[]){ g_getenv ("QP_TEST_PUPPET"), "--transcript", __VA_ARGS__, NULL }, NULL)

static char *
read_error (QpChild *child)
{
  g_autoptr (GError) error = NULL;

  while (error == NULL)
    g_free (qp_child_read (child, in_ms (60000), &error));
  return g_strdup (error->message);
}

static void
test_last_words (void)
{
  g_autofree char *path = g_strnfill (400, 'x');
  g_autofree char *complaint = g_strconcat ("!Cannot open ", path, ".bin.gz", NULL);
  g_autoptr (QpChild) child = start_transcript ("!Loading", "<id name Engine", ">go", complaint,
                                                "<ERROR: no network", "<ERROR: goodbye");
  g_autofree char *message = NULL;

  assert_text (read_line (child), "id name Engine");
  qp_child_send (child, "go");
  g_free (read_error (child));
  qp_child_send (child, "another try");
  message = read_error (child);
  assert_contains (message, "has stopped, saying: Loading\nCannot open xxx");
  assert_contains (message, "xxx.bin.gz\nERROR: no network\nERROR: goodbye");
}

static void
test_quit_arrives (void)
{
  g_autofree char *saved = qp_test_path ("saved");
  g_autofree char *save = g_strconcat ("@", saved, NULL);
  QpChild *child = start_transcript ("<ready", ">quit", "~100", save);

  assert_text (read_line (child), "ready");
  qp_child_send (child, "quit");
  qp_child_free (child);
  wait_until (g_file_test (saved, G_FILE_TEST_EXISTS));
}

static void
put_on_path (const char *program)
{
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_strconcat (folder, G_SEARCHPATH_SEPARATOR_S, g_getenv ("PATH"), NULL);

  g_setenv ("PATH", path, TRUE);
}

static void
assert_finds_the_puppet (void)
{
  g_autoptr (QpChild) child =
    qp_child_start ((const char *[]){ "puppet", "--transcript", "0", "<$HOME 'a' b", NULL }, NULL);
  g_autofree char *own_path = read_line (child);

  g_assert_true (g_path_is_absolute (own_path));
  assert_text (read_line (child), "$HOME 'a' b");
}

#ifdef __linux__
/* In place of the portal, a script that checks its flags and runs the rest. */
static void
test_flatpak (void)
{
  g_autofree char *spawn = qp_test_path ("flatpak-spawn");
  g_autofree char *used = g_strconcat (spawn, ".used", NULL);

  g_assert_true (g_file_set_contents_full (
    spawn,
    "#!/bin/sh\n[ \"$1 $2\" = '--host --watch-bus' ] && touch \"$0.used\" && shift 2 && exec \"$@\"\n",
    -1, 0, 0700, NULL));
  put_on_path (spawn);
  g_setenv ("FLATPAK_ID", "test", TRUE);
  assert_finds_the_puppet ();
  g_unsetenv ("FLATPAK_ID");
  g_assert_true (g_file_test (used, G_FILE_TEST_EXISTS));
}
#endif

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  put_on_path (g_getenv ("QP_TEST_PUPPET"));
#ifdef __linux__
  g_test_add_func ("/child/a-flatpak-starts-it-on-the-host", test_flatpak);
#endif
  g_test_add_func ("/child/starts-by-its-full-path", assert_finds_the_puppet);
  g_test_add_func ("/child/last-words-are-whole-and-from-both-streams", test_last_words);
  g_test_add_func ("/child/quit-arrives-and-is-waited-for", test_quit_arrives);
  g_test_add_func ("/child/arguments-arrive-whole", test_arguments_arrive_whole);
  g_test_add_func ("/child/a-line-stays-one-line", test_a_line_stays_one_line);
#ifdef G_OS_WIN32
  g_test_add_func ("/child/no-console-window", test_no_console_window);
#endif
  g_test_add_func ("/child/only-an-endless-line-is-cut", test_long_line_is_cut);
  g_test_add_func ("/child/missing-program", test_missing_program);
  g_test_add_func ("/child/end-is-told", test_end_is_told);
  g_test_add_func ("/child/hung-program", test_hung_program);
  g_test_add_func ("/child/flood-meets-the-deadline", test_flood_meets_the_deadline);
  return qp_test_run ();
}
