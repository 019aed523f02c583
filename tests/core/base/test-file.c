#define _GNU_SOURCE /* NOLINT: for setresuid() */

#include "qp-file-write.h"
#include "qp-test.h"
#include "server-file.h"

#include <glib/gstdio.h>
#include <unistd.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#include <sys/xattr.h>
#endif

#define NOBODY 65534

/* Takes @file. Returns the error's message, or NULL. */
static char *
write_text (GFile *file, const char *text, QpWriteMode mode)
{
  g_autoptr (GFile) taken = file;
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;

  return qp_file_write (taken, bytes, mode, &error) ? NULL : g_strdup (error->message);
}

static char *
replace (const char *path, const char *text)
{
  return write_text (g_file_new_for_path (path), text, QP_WRITE_PLAIN);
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
  char *messages[3] = { NULL };
  struct rlimit usual;

  g_assert_null (replace (path, "old"));
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, usual.rlim_max });
  messages[0] = replace (path, large);
  messages[1] = write_text (g_file_new_for_path (path), large, QP_WRITE_APPEND);
  messages[2] = write_text (server_file_new (g_file_new_for_path (path)), large, QP_WRITE_PLAIN);
  setrlimit (RLIMIT_FSIZE, &usual);

  for (guint i = 0; i < G_N_ELEMENTS (messages); i++)
    {
      assert_contains (messages[i], "Could not save “game.sgf”");
      g_free (messages[i]);
    }
  assert_only_old_file (path);

  g_assert_null (write_text (server_file_new (g_file_new_for_path (path)), "new", QP_WRITE_PLAIN));
  assert_text (qp_test_read (path), "new");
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

static void
test_hard_link (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autofree char *other = qp_test_path ("other.sgf");

  g_assert_null (replace (path, "first"));
  g_assert_cmpint (link (path, other), ==, 0);
  g_assert_null (replace (path, "much longer"));
  assert_text (qp_test_read (other), "much longer");
  g_assert_null (replace (other, "old"));
  g_remove (other);
  assert_only_old_file (path);
}

/* Root may give a new file away. Anyone else must write into the old one. */
static void
test_owner (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  g_autofree char *folder = g_path_get_dirname (path);
  GStatBuf status;

  g_assert_null (replace (path, "old"));
  if (chown (path, 1234, 5678) != 0)
    {
      g_test_skip ("Only root can give a file away");
      return;
    }
  g_chmod (path, 0666);
  g_chmod (folder, 0777);
  for (int as_user = 0; as_user < 2; as_user++)
    {
      g_assert_null (as_user ? replace_as_user (path) : replace (path, "by root"));
      assert_text (qp_test_read (path), as_user ? "new" : "by root");
      g_assert_cmpint (g_stat (path, &status), ==, 0);
      g_assert_true (status.st_uid == 1234 && status.st_gid == 5678);
    }
}

static void
test_extended_attributes (void)
{
  g_autofree char *path = qp_test_path ("game.sgf");
  char value[8];

  g_assert_null (replace (path, "old"));
  if (setxattr (path, "user.tag", "a\0\xff", 3, 0) != 0)
    {
      g_test_skip ("This file system has no extended attributes");
      return;
    }
  g_assert_null (replace (path, "new"));
  g_assert_cmpint (getxattr (path, "user.tag", value, sizeof value), ==, 3);
  g_assert_cmpmem (value, 3, "a\0\xff", 3);
}

static void
test_longest_name (void)
{
  g_autofree char *stem = g_strnfill (251, 'x');
  g_autofree char *name = g_strconcat (stem, ".sgf", NULL);
  g_autofree char *path = qp_test_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_assert_null (replace (path, "older"));
  g_assert_null (replace (path, "old"));
  assert_only_old_file (path);
  g_assert_null (write_text (qp_file_find_unused (file), "beside", QP_WRITE_PLAIN));
  assert_text (qp_test_read (path), "old");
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
  g_test_add_func ("/file/hard-links-stay-one-file", test_hard_link);
  g_test_add_func ("/file/the-owner-and-group-are-kept", test_owner);
  g_test_add_func ("/file/extended-attributes-are-kept", test_extended_attributes);
  g_test_add_func ("/file/the-longest-name-can-be-saved", test_longest_name);
#endif
  g_test_add_func ("/file/a-read-only-file-is-not-replaced", test_read_only_file);
  g_test_add_func ("/file/too-large-is-refused", test_too_large);
  return qp_test_run ();
}
