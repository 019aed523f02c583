/* pbrain-qipan: the engine alone, under the name that Piskvork and other managers look for. */
#include "protocol.h"

#include <stdio.h>

#define MAX_LINE 4096

static void
send_line (QpLines *lines, const char *line)
{
  printf ("%s\n", line);
  fflush (stdout);
}

/* The rest of a longer line is dropped. */
static char *
read_line (QpLines *lines, gint64 deadline, GError **error)
{
  g_autoptr (GString) line = g_string_new (NULL);
  int byte;

  while ((byte = getchar ()) != EOF && byte != '\n')
    if (line->len < MAX_LINE)
      g_string_append_c (line, (char) byte);
  return byte != EOF || line->len > 0 ? g_strstrip (g_utf8_make_valid (line->str, -1)) : NULL;
}

int
main (void)
{
  protocol_serve (&(QpLines){ send_line, read_line },
                  &(QpLimits){ .level = QP_MAX_LEVEL, .threads = 1 });
  return 0;
}
