/* The records of the Chinese computer games competitions, whose code for gomoku is C5:
 * "{[C5][first][second][winner][date and place][event];B(H,8);W(H,9)}". Rows count from below. */
#include "formats.h"

#include <glib/gi18n-lib.h>

#define SIGNATURE "[C5]"

enum
{
  FIELD_BLACK,
  FIELD_WHITE,
  FIELD_RESULT,
  FIELD_DATE,
  FIELD_EVENT,
};

/* The "[C5]" after the next opening brace, or NULL. */
static const char *
find_game (const char *text)
{
  for (const char *c = text; (c = strchr (c, '{')) != NULL;)
    {
      c += 1 + strspn (c + 1, " \t\n");
      if (g_ascii_strncasecmp (c, SIGNATURE, strlen (SIGNATURE)) == 0)
        return c;
    }
  return NULL;
}

static QpFit
sniff (const char *text, gsize size)
{
  const char *game = qp_find_word (text, QP_SNIFF_LENGTH, SIGNATURE);

  return game != NULL && find_game (text) != NULL ? QP_FIT_CERTAIN : QP_FIT_NONE;
}

static const char *
parse_result (const char *text)
{
  gboolean black = strstr (text, "先") != NULL || strstr (text, "黑") != NULL;
  gboolean white =
    strstr (text, "后") != NULL || strstr (text, "後") != NULL || strstr (text, "白") != NULL;

  if (strstr (text, "和") != NULL || strstr (text, "平") != NULL)
    return "0";
  if (black != white && (strstr (text, "胜") != NULL || strstr (text, "勝") != NULL))
    return black ? "B+" : "W+";
  if (black != white && (strstr (text, "负") != NULL || strstr (text, "負") != NULL))
    return black ? "W+" : "B+";
  return NULL;
}

/* "2022.07.16 09:30 溪山". */
static void
set_date_and_place (QpProps *root, const char *text)
{
  gsize length = g_ascii_isdigit (*text) ? strcspn (text, " ") : 0;
  g_autofree char *date = g_strndup (text, length);

  qp_props_set_text (root, "DT", date);
  qp_props_set_text (root, "PC", text + length + strspn (text + length, " :" G_CSET_DIGITS));
}

/* Returns where the moves start. Some writers put words between the fields. */
static const char *
read_fields (const char *text, QpProps *root)
{
  static const char *const ids[] = {
    [FIELD_BLACK] = "PB", [FIELD_WHITE] = "PW", [FIELD_EVENT] = "EV"
  };

  for (int field = FIELD_BLACK; text[strcspn (text, "[;({}")] == '['; field++)
    {
      const char *start = strchr (text, '[') + 1;
      g_autofree char *value = g_strstrip (g_strndup (start, strcspn (start, "]\n")));

      text = start + strcspn (start, "]\n");
      text += *text == ']';
      if (field == FIELD_RESULT)
        qp_props_set_text (root, "RE", parse_result (value));
      else if (field == FIELD_DATE)
        set_date_and_place (root, value);
      else if (field <= FIELD_EVENT)
        qp_props_set_text (root, ids[field], value);
    }
  return text;
}

/* The next character that is not a space, in upper case and with wide forms folded. */
static gunichar
take_character (const char **text)
{
  gunichar c;

  while (g_unichar_isspace (c = g_utf8_get_char (*text)))
    *text = g_utf8_next_char (*text);
  if (c != 0)
    *text = g_utf8_next_char (*text);
  return g_unichar_toupper (c >= 0xff01 && c <= 0xff5e ? c - 0xff01 + '!' : c);
}

/* "B(H,8)", with perhaps a mark such as "MARK[1]" after it. */
static gboolean
read_stone (const char **text, gunichar *color, int *column, int *row)
{
  gunichar c;

  *color = take_character (text);
  if ((*color != 'B' && *color != 'W') || take_character (text) != '(')
    return FALSE;

  *column = (int) take_character (text) - 'A';
  c = take_character (text);
  c = c == ',' ? take_character (text) : c;
  for (*row = 0; c >= '0' && c <= '9' && *row < MAX_SIZE; c = take_character (text))
    *row = *row * 10 + (int) (c - '0');
  if (g_ascii_strncasecmp (*text, "MARK[", strlen ("MARK[")) == 0)
    *text += strcspn (*text, ";}");
  return c == ')';
}

/* Returns where the reading stopped. The competitions forbid Black renju's three kinds of move. */
static const char *
read_game (QpReader *reader, const char *text)
{
  QpGrid grid = { USUAL_SIZE, USUAL_SIZE };
  QpNode *node = add_game (reader, grid, RULE_RENJU, NULL);

  text = read_fields (text + strlen (SIGNATURE), qp_node_get_props (node));
  while (!qp_reader_is_stopped (reader))
    {
      const char *next = text;
      gunichar c = take_character (&next);
      int column, row;

      if (c == '}')
        break;
      if (c != ';' && c != ',')
        {
          next = text;
          if (!read_stone (&next, &c, &column, &row)
              || !qp_grid_contains (grid, column, grid.rows - row))
            {
              qp_reader_warn (reader, text,
                              *next == '\0' ? _ ("the file is cut off here")
                                            : _ ("the moves can be read only up to here"));
              break;
            }
          node = qp_reader_add_node (reader, node, c == 'B' ? "B" : "W",
                                     qp_sgf_point (column, grid.rows - row).text);
        }
      text = next;
    }
  return text;
}

static gboolean
read_c5 (QpReader *reader, const char *text, gsize size, GError **error)
{
  gsize n_games = 0, n_stones = 0;

  for (const char *game = text; (game = find_game (game)) != NULL;)
    n_games++;
  for (const char *c = text; (c = strchr (c, '(')) != NULL; c++)
    n_stones++;
  if (qp_reader_expect_games (reader, n_games))
    qp_reader_expect (reader, n_stones / MAX (n_games, 1), n_stones);

  while (!qp_reader_is_stopped (reader) && (text = find_game (text)) != NULL)
    text = read_game (reader, text);
  return TRUE;
}

const QpFormat c5_format = { sizeof (QpFormat),    "c5",  "C5",   "txt",
                             QP_FORMAT_COLLECTION, sniff, read_c5 };
