/* The new contents go to a temporary file, which then takes the old one's name. GLib's own ways to
 * do that each lose something: g_file_replace() overwrites in place when it has no temporary file,
 * and on a server commits half a file; g_file_set_contents() splits links and drops the owner. */
#include "qp-file-write.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef G_OS_WIN32
#include <windows.h>
#endif

#define MAX_LINKS 40
#define KEPT_ATTRIBUTES "unix::mode,unix::uid,unix::gid,xattr::*,xattr-sys::*"

/* Where ".." leads from @file's folder depends on the links on the way there. */
static GFile *
get_real_folder (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
#ifdef G_OS_UNIX
  g_autofree char *path =
    g_file_is_native (folder) ? realpath (g_file_peek_path (folder), NULL) : NULL;

  if (path != NULL)
    return g_file_new_for_path (path);
#endif
  return g_steal_pointer (&folder);
}

/* On Windows, a file that OneDrive keeps looks like a link to "". */
static GFile *
follow_links (GFile *file, int n_left)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SYMLINK_TARGET,
                                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  const char *target =
    info != NULL
      ? g_file_info_get_attribute_byte_string (info, G_FILE_ATTRIBUTE_STANDARD_SYMLINK_TARGET)
      : NULL;
  g_autoptr (GFile) folder = NULL;
  g_autoptr (GFile) next = NULL;

  if (target == NULL || *target == '\0' || n_left == 0)
    return g_object_ref (file);

  folder = get_real_folder (file);
  next = g_file_resolve_relative_path (folder, target);
  return follow_links (next, n_left - 1);
}

static gboolean
fail_io (GError **error, int code)
{
  g_set_error_literal (error, G_IO_ERROR, (int) g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* A server may not say, and then the write itself will. */
static gboolean
is_read_only (GFileInfo *info)
{
  return g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE)
         && !g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE);
}

static gboolean
check_target (GFile *file, GError **error)
{
  g_autoptr (GFileInfo) info =
    g_file_query_info (file, "standard::type,access::can-write", 0, NULL, NULL);

  if (info == NULL)
    return TRUE;
  if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
    return fail_io (error, EISDIR);
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return qp_fail (error, QP_ERROR_INVALID, _ ("it is not an ordinary file"));
  return !is_read_only (info) || qp_fail (error, QP_ERROR_INVALID, _ ("the file is read-only"));
}

static gboolean
write_all (gpointer stream, GBytes *bytes, GError **error)
{
  return g_bytes_get_size (bytes) == 0
         || g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                       g_bytes_get_size (bytes), NULL, NULL, error);
}

static gboolean
sync_to_disk (GFile *file, GError **error)
{
  int fd = g_file_is_native (file) ? g_open (g_file_peek_path (file), O_WRONLY, 0) : -1;
  gboolean done = fd < 0 || g_fsync (fd) == 0 || errno == EINVAL || fail_io (error, errno);

  if (fd >= 0)
    g_close (fd, NULL);
  return done;
}

static gboolean
append (GFile *file, GBytes *bytes, GError **error)
{
  g_autoptr (GFileOutputStream) stream = g_file_append_to (file, G_FILE_CREATE_NONE, NULL, error);
  g_autoptr (GFileInfo) old =
    stream != NULL ? g_file_query_info (file, "standard::size", 0, NULL, error) : NULL;

  if (old == NULL)
    return FALSE;
  if (write_all (stream, bytes, error))
    return g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error);

  g_seekable_truncate (G_SEEKABLE (stream), g_file_info_get_size (old), NULL, NULL);
  return FALSE;
}

/* For a file that a new one cannot stand in for. It grows first, so that a full disk stops this
 * before anything is overwritten; *@damaged says whether it stopped later. */
static gboolean
overwrite (GFile *file, gsize old_size, GBytes *bytes, gboolean *damaged, GError **error)
{
  gsize size = g_bytes_get_size (bytes), shared = MIN (size, old_size);
  g_autoptr (GBytes) tail = g_bytes_new_from_bytes (bytes, shared, size - shared);
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (file, NULL, error);

  if (stream == NULL || !append (file, tail, error))
    return FALSE;

  *damaged = !write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), bytes, error)
             || !g_seekable_truncate (G_SEEKABLE (stream), (goffset) size, NULL, error)
             || !g_io_stream_close (G_IO_STREAM (stream), NULL, error)
             || !sync_to_disk (file, error);
  return !*damaged;
}

static gboolean
move_over (GFile *temporary, GFile *file, GError **error)
{
#ifdef G_OS_WIN32
  /* Unlike a rename, this keeps the old file's permissions and streams. */
  if (g_file_is_native (file))
    {
      g_autofree wchar_t *from =
        g_utf8_to_utf16 (g_file_peek_path (temporary), -1, NULL, NULL, NULL);
      g_autofree wchar_t *to = g_utf8_to_utf16 (g_file_peek_path (file), -1, NULL, NULL, NULL);

      if (ReplaceFileW (to, from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL))
        return TRUE;
    }
#endif
  return g_file_move (temporary, file, G_FILE_COPY_OVERWRITE | G_FILE_COPY_NO_FALLBACK_FOR_MOVE,
                      NULL, NULL, NULL, error);
}

/* Returns whether @temporary can now take the place of @file with nothing else changed. */
static gboolean
copy_attributes (GFile *file, GFile *temporary)
{
  g_autoptr (GFileInfo) kept = g_file_query_info (file, KEPT_ATTRIBUTES, 0, NULL, NULL);

  return kept != NULL && g_file_set_attributes_from_info (temporary, kept, 0, NULL, NULL);
}

static gboolean
replace (GFile *file, GBytes *bytes, gboolean private, GError **error)
{
  g_autoptr (GFileInfo) old = g_file_query_info (file, "standard::size,unix::nlink", 0, NULL, NULL);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_strdup_printf (".qipan-%08x", g_random_int ());
  g_autoptr (GFile) temporary = g_file_get_child (folder, name);
  gboolean local = g_file_is_native (file), in_place = FALSE, damaged = FALSE, done;
  g_autoptr (GFileOutputStream) stream = g_file_create (
    temporary, private || (local && old != NULL) ? G_FILE_CREATE_PRIVATE : 0, NULL, error);

  if (stream == NULL)
    return FALSE;
  if (old != NULL && !private)
    in_place = (!copy_attributes (file, temporary)
                || g_file_info_get_attribute_uint32 (old, G_FILE_ATTRIBUTE_UNIX_NLINK) > 1)
               && local;

  done = write_all (stream, bytes, error)
         && g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error)
         && sync_to_disk (temporary, error)
         && (in_place ? overwrite (file, (gsize) g_file_info_get_size (old), bytes, &damaged, error)
                      : move_over (temporary, file, error));
  if (done && !in_place)
    return TRUE;

  /* Then the temporary file is the only whole copy. */
  if (damaged || (old != NULL && !g_file_query_exists (file, NULL)))
    {
      g_clear_error (error);
      return qp_fail (error, QP_ERROR_INVALID,
                      _ ("the write broke off, and what it was to hold is in “%s” beside it"),
                      name);
    }
  g_clear_object (&stream);
  g_file_delete (temporary, NULL, NULL);
  return done;
}

static gboolean
fail_to_save (GFile *file, const GError *cause, GError **error)
{
  g_autofree char *title = qp_file_get_title (file);

  g_set_error (error, cause->domain, cause->code, _ ("Could not save “%s”: %s"), title,
               qp_file_describe_error (cause));
  return FALSE;
}

gboolean
qp_file_write (GFile *file, GBytes *bytes, QpWriteMode mode, GError **error)
{
  g_autoptr (GFile) target = follow_links (file, MAX_LINKS);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GError) failure = NULL;

  /* If this fails then so does the write, which says why. */
  if (mode == QP_WRITE_PRIVATE && g_mkdir_with_parents (g_file_peek_path (folder), 0700) == 0)
    g_chmod (g_file_peek_path (folder), 0700);

  return (check_target (target, &failure)
          && (mode == QP_WRITE_APPEND
                ? append (target, bytes, &failure)
                : replace (target, bytes, mode == QP_WRITE_PRIVATE, &failure)))
         || fail_to_save (file, failure, error);
}

static gboolean
check_folder (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFileInfo) info =
    g_file_query_info (folder, "standard::type,access::can-write", 0, NULL, error);

  if (info != NULL && g_file_info_get_file_type (info) != G_FILE_TYPE_DIRECTORY)
    return fail_io (error, ENOENT);
  return info != NULL && (!is_read_only (info) || fail_io (error, EACCES));
}

gboolean
qp_file_check_writable (GFile *file, GError **error)
{
  g_autoptr (GFile) target = follow_links (file, MAX_LINKS);
  g_autoptr (GError) failure = NULL;

  return (check_target (target, &failure) && check_folder (target, &failure))
         || fail_to_save (file, failure, error);
}
