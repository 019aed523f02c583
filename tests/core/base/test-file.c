#define _GNU_SOURCE /* NOLINT: for setresuid() */

#include "qp-file-write.h"
#include "qp-test.h"

#include <glib/gstdio.h>
#include <unistd.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#endif

#define NOBODY 65534

static char *
replace (const char *path, const char *text)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;

  return qp_file_write (file, bytes, QP_WRITE_PLAIN, &error) ? NULL : g_strdup (error->message);
}

static void
assert_only_old_file (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  assert_text (qp_test_read (path), "old");
  g_assert_nonnull (g_dir_read_name (dir));
  g_assert_null (g_dir_read_name (dir));
}

#ifdef G_OS_UNIX
/* A limit on file sizes makes the write fail part of the way through, as a full disk does. */
static void
test_no_room (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autofree char *large = g_strnfill (10000, 'x');
  g_autofree char *message = NULL;
  struct rlimit usual;

  g_assert_null (replace (path, "old"));
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });
  message = replace (path, large);
  setrlimit (RLIMIT_FSIZE, &usual);

  assert_contains (message, "Could not save “game.sgf”");
  assert_only_old_file (path);
}

/* Permissions do not bind root. */
static char *
replace_as_user (const char *path)
{
  gboolean root = geteuid () == 0;
  char *message;

  if (root)
    g_assert_cmpint (setresuid (NOBODY, NOBODY, 0), ==, 0);
  message = replace (path, "new");
  if (root)
    g_assert_cmpint (setresuid (0, 0, 0), ==, 0);
  return message;
}

static void
test_read_only_folder (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *message = NULL;

  g_assert_null (replace (path, "old"));
  g_chmod (path, 0666);
  g_chmod (folder, 0555);
  message = replace_as_user (path);
  g_chmod (folder, 0755);

  assert_contains (message, "permission is denied");
  assert_only_old_file (path);
}

static void
test_read_only_file (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_null (replace (path, "old"));
  g_chmod (path, 0444);
  g_chmod (folder, 0777);
  assert_text (replace_as_user (path), "Could not save “game.sgf”: the file is read-only");
  assert_only_old_file (path);
}

static void
test_link_and_mode (void)
{
  g_autofree char *path = qp_test_path ("棋谱.sgf");
  g_autofree char *link = qp_test_path ("link.sgf");
  GStatBuf status;

  g_assert_null (replace (path, "old"));
  g_chmod (path, 0600);
  g_assert_cmpint (symlink ("棋谱.sgf", link), ==, 0);
  g_assert_null (replace (link, "new"));

  assert_text (qp_test_read (path), "new");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
}

#else
static void
test_read_only_file (void)
{
  g_autofree char *path = qp_test_path ("棋谱.sgf");

  g_assert_null (replace (path, "older\r\n\x1a\n"));
  assert_text (qp_test_read (path), "older\r\n\x1a\n");
  g_assert_null (replace (path, "old"));
  g_chmod (path, 0444);
  assert_text (replace (path, "new"), "Could not save “棋谱.sgf”: the file is read-only");
  assert_only_old_file (path);
  g_chmod (path, 0666);
}
#endif

static void
test_too_large (void)
{
  g_autofree char *path = qp_test_path ("huge.sgf");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  g_autoptr (GFileOutputStream) stream = g_file_create (file, 0, NULL, NULL);

  g_assert_true (
    g_seekable_truncate (G_SEEKABLE (stream), ((goffset) QP_MAX_FILE_MB << 20) + 1, NULL, NULL));
  g_assert_true (g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, NULL));
  g_assert_null (qp_file_read (file, NULL, &error));
  g_assert_error (error, QP_ERROR, QP_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
#ifdef G_OS_UNIX
  g_test_add_func ("/file/no-room-leaves-the-old-file", test_no_room);
  g_test_add_func ("/file/a-read-only-folder-leaves-the-old-file", test_read_only_folder);
  g_test_add_func ("/file/links-and-permissions-are-kept", test_link_and_mode);
#endif
  g_test_add_func ("/file/a-read-only-file-is-not-replaced", test_read_only_file);
  g_test_add_func ("/file/too-large-is-refused", test_too_large);
  return qp_test_run ();
}
