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

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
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
