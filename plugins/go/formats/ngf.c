/* WBaduk's NGF: a header of lines with no names, then a line for each move. The header is read from
 * its size and date outwards, so that blank lines and a title above do not shift it. */
#include "formats.h"
#include "words.h"

#include <glib/gi18n-lib.h>

enum
{
  MAX_HEADER = 32,
  NO_NUMBER = G_MININT
};

/* "PM", two letters of number, the colour, the column and the row. */
static gboolean
is_move (const char *line)
{
  gsize length = strspn (line, G_CSET_A_2_Z G_CSET_a_2_z);

  return (length == 7 || length == 9) && g_ascii_strncasecmp (line, "PM", 2) == 0
         && strchr ("BWbw", line[4]) != NULL;
}

static QpFit
sniff (const char *text, gsize size)
{
  int count = 0;

  for (const char *line = qp_find_line (text, "PMA");
       line != NULL && line - text < QP_SNIFF_LENGTH && count < 2;
       line = qp_find_line (line + strcspn (line, "\n"), "PM"))
    count += is_move (line);
  return count == 2 ? QP_FIT_LIKELY : count == 1 ? QP_FIT_POSSIBLE : QP_FIT_NONE;
}

static const char *
get_line (const GPtrArray *header, int index)
{
  return index >= 0 && index < (int) header->len ? g_ptr_array_index (header, index) : "";
}

static int
get_number (const GPtrArray *header, int index, int fallback)
{
  int number;

  return qp_parse_numbers (get_line (header, index), &number, 1) == 1 ? number : fallback;
}

static void
set_player (QpProps *root, const char *name_id, const char *rank_id, const char *line)
{
  g_autofree char *name = g_strdup (line);
  char *rank = strrchr (name, ' ');

  if (rank != NULL)
    *rank++ = '\0';
  qp_props_set_text (root, name_id, name);
  qp_props_set_text (root, rank_id, rank);
}

/* A whole number lacks the half point of an even game. Some files have a decimal, or words. */
static double
read_komi (const char *line, int handicap)
{
  double komi = 0;
  int whole;

  if (qp_parse_numbers (line, &whole, 1) == 1)
    return handicap == 0 && whole > 0 ? whole + 0.5 : whole;
  return read_komi_words (line, &komi) ? komi : 0;
}

static int
find_date (const GPtrArray *header)
{
  for (int i = (int) header->len - 1; i >= 0; i--)
    if (g_regex_match_simple ("^\\d{4}(\\d{4}|[-./]\\d\\d?[-./]\\d)", get_line (header, i), 0, 0))
      return i;
  return -1;
}

/* The older layout has the size after the date, and does not say which player is which. */
static gboolean
read_header (QpReader *reader, const GPtrArray *header, gboolean older, QpProps *root, int *size,
             GError **error)
{
  int date = find_date (header), size_line = older ? date + 1 : 0;
  int handicap = get_number (header, older ? date + 2 : date - 3, 0);

  while (!older && size_line < date - 3
         && (get_number (header, size_line, NO_NUMBER) == NO_NUMBER
             || get_number (header, size_line + 1, NO_NUMBER) != NO_NUMBER))
    size_line++;
  *size = date < 0 || (!older && size_line >= date - 3) ? 19 : get_number (header, size_line, 19);
  if (!set_size (root, *size, error))
    return FALSE;
  if (date < 0)
    {
      qp_reader_warn (reader, NULL,
                      _ ("the header cannot be read, so the game is taken to be even"));
      return TRUE;
    }

  qp_props_set_number (root, "KM",
                       read_komi (get_line (header, older ? date + 4 : date - 1), handicap));
  set_handicap (reader, root, *size, handicap);
  qp_props_set_text (root, "DT", get_line (header, date));
  for (int i = 0; older && i < date; i++)
    qp_props_add_comment (root, get_line (header, i));
  if (older)
    return TRUE;

  qp_props_set_text (root, "EV", get_line (header, size_line - 1));
  set_player (root, "PW", "WR", get_line (header, size_line + 1));
  set_player (root, "PB", "BR", get_line (header, size_line + 2));
  qp_props_set_text (root, "PC",
                     size_line + 3 < date - 3 ? get_line (header, size_line + 3) : NULL);
  if (get_number (header, date + 2, NO_NUMBER) == NO_NUMBER
      && !set_result_words (root, get_line (header, date + 2)))
    qp_props_set_text (root, "GC", get_line (header, date + 2));
  return TRUE;
}

static gboolean
read_ngf (QpReader *reader, const char *text, gsize length, GError **error)
{
  g_autoptr (GPtrArray) header = g_ptr_array_new_with_free_func (g_free);
  gboolean older = FALSE;
  int size, count = 0;
  QpNode *node;
  char *line;

  while ((line = qp_reader_next_line (reader)) != NULL && !is_move (line))
    {
      older = g_ascii_strncasecmp (line, "GI", 2) == 0;
      if (header->len == MAX_HEADER)
        g_ptr_array_remove_index (header, 0);
      g_ptr_array_add (header, g_strdup (line + (older ? 2 : 0)));
    }
  if (line == NULL && find_date (header) < 0)
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("It has neither the header nor the moves of an NGF file"));

  node = qp_reader_add_game (reader);
  if (!read_header (reader, header, older, qp_node_get_props (node), &size, error))
    return FALSE;

  for (; line != NULL; line = qp_reader_next_line (reader))
    if (is_move (line))
      {
        int column = g_ascii_toupper (line[5]) - 'B', row = g_ascii_toupper (line[6]) - 'B';

        if (column >= 0 && !qp_grid_contains ((QpGrid){ size, size }, column, row))
          qp_reader_warn (reader, NULL, _ ("a move off the board is taken as a pass"));
        node =
          add_move (reader, node, g_ascii_toupper (line[4]) == 'B' ? QP_SIDE_FIRST : QP_SIDE_SECOND,
                    size, column, row);
        count++;
      }
    else if (g_ascii_strncasecmp (line, "PM", 2) == 0)
      qp_reader_warn (reader, NULL, _ ("skipped a move that cannot be read"));

  if (count < get_number (header, (int) header->len - 1, 0))
    qp_reader_warn (reader, NULL, _ ("the file ends after %d of its %d moves"), count,
                    get_number (header, (int) header->len - 1, 0));
  return TRUE;
}

const QpFormat ngf_format = { sizeof (QpFormat), "ngf", "NGF", "ngf", 0, sniff, read_ngf };
