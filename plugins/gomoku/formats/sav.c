/* Yixin-Board's sav: a line each for the height, the width and the count, then "row column" for
 * each move, counted from 0. */
#include "formats.h"

#include <glib/gi18n-lib.h>

static gboolean
is_size (int lines)
{
  return lines >= MIN_SIZE && lines <= MAX_SIZE;
}

/* Adds the numbers of @line to the three of the header. Anything else starts it again: a title. */
static int
read_header_line (const char *line, int header[3], int count)
{
  int more = qp_parse_numbers (line, header + count, 3 - count);

  return more < 0 ? 0 : count + more;
}

static QpFit
sniff (const char *text, gsize size)
{
  const char *line = text;
  int n[3], count = 0;

  for (; count < 3 && *line != '\0' && line - text < QP_SNIFF_LENGTH;
       line += strspn (line, " \t\n"))
    {
      count = read_header_line (line, n, count);
      line += strcspn (line, "\n");
    }
  if (count < 3 || !is_size (n[0]) || !is_size (n[1]) || n[2] < 0 || n[2] > n[0] * n[1])
    return QP_FIT_NONE;
  return (n[2] == 0 ? *line == '\0' : qp_parse_numbers (line, n, 2) == 2) ? QP_FIT_LIKELY
                                                                          : QP_FIT_NONE;
}

static gboolean
read_sav (QpReader *reader, const char *text, gsize size, GError **error)
{
  int header[3], n[2], count = 0;
  QpNode *node;
  QpGrid grid;
  char *line;

  while (count < 3 && (line = qp_reader_next_line (reader)) != NULL)
    count = read_header_line (line, header, count);
  if (count < 3)
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("It lacks the three numbers that start a sav file"));

  grid = (QpGrid){ header[1], header[0] };
  if ((node = add_game (reader, grid, RULE_FREESTYLE, error)) == NULL)
    return FALSE;

  for (count = 0; (line = qp_reader_next_line (reader)) != NULL
                  && qp_parse_numbers (line, n, 2) == 2 && qp_grid_contains (grid, n[1], n[0])
                  && (count + 1 >= header[2] || !qp_reader_is_in_last_line (reader));
       count++)
    node = add_move (reader, node, n[1], n[0]);
  if (count < header[2])
    qp_reader_warn (reader, NULL, _ ("only %d of the file’s %d moves can be read"), count,
                    header[2]);
  return TRUE;
}

const QpFormat sav_format = { sizeof (QpFormat), "sav", "Yixin sav", "sav", 0, sniff, read_sav };
