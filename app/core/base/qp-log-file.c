#include "qp-log-file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LAST_TIME G_GINT64_CONSTANT (250000000000) /* a little before the year 10000 */

static void
parse_line (char *line, QpLogLineFunc func, gpointer user_data)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (8, g_free, TRUE);
  g_auto (GStrv) parts = NULL;

  line = g_strstrip (line + (g_str_has_prefix (line, BYTE_ORDER_MARK) ? 3 : 0));
  if (!g_str_has_suffix (line, ";"))
    return;

  line[strlen (line) - 1] = '\0';
  parts = g_strsplit_set (line, " \t", -1);
  for (char **part = parts; *part != NULL; part++)
    if (**part != '\0')
      {
        char *word = g_uri_unescape_string (*part, NULL);

        g_ptr_array_add (words, word);
        if (word == NULL || !g_utf8_validate (word, -1, NULL))
          return;
      }
  if (words->len > 0)
    func ((char **) words->pdata, words->len, user_data);
}

/* A power cut can leave a run of NULs, which ends a line as a line break does. */
void
qp_log_file_parse (const char *text, gssize size, QpLogLineFunc func, gpointer user_data)
{
  gsize length = size >= 0 ? (gsize) size : strlen (text);

  for (gsize start = 0, end = 0; start < length; start = ++end)
    {
      g_autofree char *line = NULL;

      while (end < length && text[end] != '\n' && text[end] != '\r' && text[end] != '\0')
        end++;
      if (end > start)
        parse_line (line = g_strndup (text + start, end - start), func, user_data);
    }
}

char *
qp_log_file_make_line (const char *const *words, gint64 time)
{
  GString *line = g_string_new (NULL);

  for (; *words != NULL; words++)
    g_string_append_c (g_string_append_uri_escaped (line, *words, "()[];:,+/", TRUE), ' ');
  g_string_append_printf (line, "%" G_GINT64_FORMAT ";\n", CLAMP (time, 0, LAST_TIME));
  return g_string_free (line, FALSE);
}

gboolean
qp_log_file_parse_time (const char *word, gint64 *time)
{
  return g_ascii_string_to_signed (word, 10, 0, LAST_TIME, time, NULL);
}

static gboolean
ends_within_line (GFile *file)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  char last;

  return stream != NULL && g_seekable_seek (G_SEEKABLE (stream), -1, G_SEEK_END, NULL, NULL)
         && g_input_stream_read (G_INPUT_STREAM (stream), &last, 1, NULL, NULL) == 1
         && last != '\n';
}

gboolean
qp_log_file_append (GFile *file, const char *lines, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  char *text = g_strconcat (ends_within_line (file) ? "\n" : "", lines, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  /* If this fails then so does the write, which says why. */
  g_mkdir_with_parents (g_file_peek_path (folder), 0700);
  return qp_file_write (file, bytes, QP_WRITE_APPEND, error);
}

static void
append_in_thread (GTask *task, gpointer source, gpointer lines, GCancellable *cancellable)
{
  GError *error = NULL;

  if (qp_log_file_append (g_object_get_data (G_OBJECT (task), "file"), lines, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
qp_log_file_append_async (GFile *file, const char *lines, QpWriteQueue *queue,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (queue, NULL, callback, user_data);

  g_object_set_data_full (G_OBJECT (task), "file", g_file_dup (file), g_object_unref);
  g_task_set_task_data (task, g_strdup (lines), g_free);
  qp_write_queue_run (queue, task, append_in_thread);
}
