#include "qp-lines.h"

char *
qp_lines_read_search (QpLines *self, gint64 deadline, const char *stop, gboolean *stopped,
                      GError **error)
{
  if (self->wait != NULL && !self->wait (self, deadline) && !*stopped)
    {
      *stopped = TRUE;
      if (stop != NULL)
        self->send (self, stop);
    }
  return self->read (self, deadline, error);
}

void
qp_lines_print (QpLines *self, const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->send (self, line);
}

GStrv
qp_split_words (const char *line)
{
  GStrv words = g_strsplit_set (line, " \t\r\n", -1), kept = words;

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      *kept++ = *word;
    else
      g_free (*word);
  *kept = NULL;
  return words;
}
