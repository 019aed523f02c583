/* A move string, "h8i9…", with or without spaces, commas and move numbers. */
#include "formats.h"

#include <glib/gi18n-lib.h>

#define SEPARATORS " \t\n,;.-"
#define GOMOCUP_SIZE 20

/* Reads one move, and what parts it from the last. The row is from 1 at the bottom; 0 is a pass. */
static gboolean
read_point (const char **text, int *column, int *row)
{
  const char *c = *text + strspn (*text, SEPARATORS);
  gsize digits = strspn (c, G_CSET_DIGITS);

  if (digits > 0 && digits <= 3 && c[digits] != '\0' && strchr (".) ", c[digits]) != NULL)
    c += digits + strspn (c + digits, ".) ");

  *column = g_ascii_tolower (*c) - 'a';
  *row = 0;
  if (g_ascii_strncasecmp (c, "pass", 4) == 0)
    c += 4;
  else if (!g_ascii_isalpha (c[0]) || c[1] < '1' || c[1] > '9')
    return FALSE;
  else
    {
      *row = g_ascii_isdigit (c[2]) ? (c[1] - '0') * 10 + c[2] - '0' : c[1] - '0';
      c += *row < 10 ? 2 : 3;
    }

  *text = c + strspn (c, SEPARATORS);
  return TRUE;
}

QpNode *
add_move_string (QpReader *reader, QpNode *node, QpGrid grid, const char **text)
{
  int column, row;

  *text += strspn (*text, SEPARATORS);
  for (const char *next = *text; !qp_reader_is_stopped (reader) && read_point (&next, &column, &row)
                                 && (row == 0 || qp_grid_contains (grid, column, grid.rows - row));
       *text = next)
    node = add_move (reader, node, row == 0 ? -1 : column, grid.rows - row);
  return node;
}

/* The first line that is moves and nothing else, or NULL. */
static const char *
find_start (const char *text)
{
  for (const char *line = text; *line != '\0' && line - text < QP_SNIFF_LENGTH;
       line += strspn (line, "\n"))
    {
      const char *end = line + strcspn (line, "\n"), *c = line;
      int column, row, count = 0;

      while (c < end && count < 4 && read_point (&c, &column, &row))
        count++;
      if (count >= 4 || (count > 0 && c >= end))
        return line;
      line = end;
    }
  return NULL;
}

/* The string does not give the board, so it is the smallest usual one that holds the moves. */
static int
measure (const char *text)
{
  int column, row, size = USUAL_SIZE;

  for (int i = 0; i < MAX_POINTS && read_point (&text, &column, &row); i++)
    if (row > 0 && MAX (column + 1, row) > size && MAX (column + 1, row) <= MAX_SIZE)
      size = MAX (column + 1, row) <= GOMOCUP_SIZE ? GOMOCUP_SIZE : MAX_SIZE;
  return size;
}

/* Capitals on a large board are a list of Go moves. */
static QpFit
sniff (const char *text, gsize size)
{
  const char *start = find_start (text);

  if (start == NULL
      || (measure (start) > USUAL_SIZE
          && g_ascii_isupper (start[strcspn (start, G_CSET_A_2_Z G_CSET_a_2_z)])))
    return QP_FIT_NONE;
  return QP_FIT_POSSIBLE;
}

static gboolean
read_moves (QpReader *reader, const char *text, gsize size, GError **error)
{
  const char *c = find_start (text);
  g_autofree char *title = NULL;
  QpNode *root;
  QpGrid grid;

  if (c == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("It has no line of moves such as “h8i9”"));

  if (!qp_reader_expect (reader, size / strlen ("h8"), 0))
    return TRUE;

  grid.columns = grid.rows = measure (c);
  root = add_game (reader, grid, RULE_FREESTYLE, NULL);
  qp_props_add_comment (qp_node_get_props (root), title = g_strndup (text, (gsize) (c - text)));
  add_move_string (reader, root, grid, &c);
  if (*c != '\0' && (c == text || c[-1] != '\n' || find_start (c) != NULL))
    qp_reader_warn (reader, c, _ ("the moves can be read only up to here"));
  return TRUE;
}

static gboolean
write_moves (GString *out, const QpNode *root, const QpPosition *position, GError **error)
{
  QpGrid grid;
  g_autoptr (GArray) points = list_points (root, &grid);

  for (guint i = 0; i < points->len; i++)
    {
      g_autofree char *move = qp_grid_format_move (
        grid, COLUMN_LETTERS, qp_move_place (g_array_index (points, QpPoint, i)));

      g_string_append (out, move);
    }
  g_string_append_c (out, '\n');
  return points->len > 0
         || qp_fail (error, QP_ERROR_INVALID,
                     _ ("The game has no moves that a move string can hold"));
}

const QpFormat moves_format = { sizeof (QpFormat), "moves",    "h8i9…", "txt", 0, sniff,
                                read_moves,        write_moves };
