#include "qp-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#ifdef G_OS_UNIX
#include <unistd.h>
#endif

#define MAX_FILE_SIZE ((gsize) QP_MAX_FILE_MB << 20)
#define MAX_LINKS 40

char *
qp_file_get_title (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_filename_display_name (name != NULL ? name : "");
}

char *
qp_file_get_suffix (GFile *file)
{
  g_autofree char *title = qp_file_get_title (file);
  const char *dot = strrchr (title, '.');

  return g_ascii_strdown (dot != NULL ? dot + 1 : "", -1);
}

/* GLib's own messages name temporary files and system calls. A player needs only the cause. */
static const char *
get_cause (const GError *error)
{
  static const struct
  {
    int io_code;
    int file_code;
    const char *cause;
  } causes[] = {
    { G_IO_ERROR_NO_SPACE, G_FILE_ERROR_NOSPC, N_ ("the disk is full") },
    { G_IO_ERROR_READ_ONLY, G_FILE_ERROR_ROFS, N_ ("the disk is read-only") },
    { G_IO_ERROR_PERMISSION_DENIED, G_FILE_ERROR_ACCES,
      N_ ("permission is denied for the file or its folder") },
    { G_IO_ERROR_NOT_FOUND, G_FILE_ERROR_NOENT, N_ ("there is no such file or folder") },
    { G_IO_ERROR_IS_DIRECTORY, G_FILE_ERROR_ISDIR, N_ ("it is a folder") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    if (g_error_matches (error, G_IO_ERROR, causes[i].io_code)
        || g_error_matches (error, G_FILE_ERROR, causes[i].file_code))
      return _ (causes[i].cause);
  return error->message;
}

static gboolean
fail_too_large (GError **error)
{
  return qp_fail (error, QP_ERROR_LIMIT,
                  _ ("it is larger than %d MB, which is the most that Qipan opens"),
                  QP_MAX_FILE_MB);
}

static gboolean
read_all (GFile *file, GByteArray *contents, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autoptr (GFileInfo) info = NULL;
  guint8 buffer[65536];
  gssize count;

  if (stream == NULL)
    return FALSE;

  info = g_file_input_stream_query_info (stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, cancellable, NULL);
  if (info != NULL
      && g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE) > MAX_FILE_SIZE)
    return fail_too_large (error);

  while ((count = g_input_stream_read (G_INPUT_STREAM (stream), buffer, sizeof buffer, cancellable,
                                       error))
         > 0)
    if (g_byte_array_append (contents, buffer, (guint) count)->len > MAX_FILE_SIZE)
      return fail_too_large (error);
  return count == 0;
}

GBytes *
qp_file_read (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) contents = g_byte_array_new ();
  g_autoptr (GError) failure = NULL;

  if (read_all (file, contents, cancellable, &failure))
    return g_byte_array_free_to_bytes (g_steal_pointer (&contents));

  g_set_error_literal (error, failure->domain, failure->code, get_cause (failure));
  return NULL;
}

/* Saving through a link changes the file, and leaves the link a link. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (path, NULL);
      g_autofree char *folder = g_path_get_dirname (path);

      if (target == NULL)
        break;
      g_free (path);
      path =
        g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }
  return path;
}

/* Not g_file_replace(): where it cannot make a temporary file, it overwrites the old one in place.
 */
static gboolean
replace_local (const char *link, GBytes *bytes, GError **error)
{
  g_autofree char *path = follow_links (link);
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;
  int mode = exists ? (int) old.st_mode & 0777 : 0666;

  if (exists && S_ISDIR (old.st_mode))
    {
      g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_ISDIR, g_strerror (EISDIR));
      return FALSE;
    }
  if (exists && !S_ISREG (old.st_mode))
    return qp_fail (error, QP_ERROR_INVALID, _ ("it is not an ordinary file"));
  if (exists && g_access (path, W_OK) != 0)
    return qp_fail (error, QP_ERROR_INVALID, _ ("the file is read-only"));

  if (!g_file_set_contents_full (path, size > 0 ? data : "", (gssize) size,
                                 G_FILE_SET_CONTENTS_CONSISTENT, mode, error))
    return FALSE;
  if (exists)
    g_chmod (path, mode); /* which the umask may have narrowed */
  return TRUE;
}

gboolean
qp_file_replace (GFile *file, GBytes *bytes, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *title = NULL;

  if (g_file_is_native (file)
        ? replace_local (g_file_peek_path (file), bytes, &failure)
        : g_file_replace_contents (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                   NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, &failure))
    return TRUE;

  title = qp_file_get_title (file);
  g_set_error (error, failure->domain, failure->code, _ ("Could not save “%s”: %s"), title,
               get_cause (failure));
  return FALSE;
}
