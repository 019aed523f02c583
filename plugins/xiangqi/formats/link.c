/* Links to a position, as xiangqiai.com, chessdb.cn and pychess make them: a FEN after "#/", "?" or
 * "=", and perhaps "moves" and moves in ICCS. Each line may have one. Nothing is fetched. */
#include "formats.h"

#include <glib/gi18n-lib.h>

#define FEN_LETTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "/"

static const char *const sites[] = { "xiangqiai.com/", "chessdb.cn/", "pychess.org/", NULL };

/* The place of a known site's name, or else of any address. */
static const char *
find_link (const char *text, gsize length, gboolean known)
{
  for (const char *const *site = sites; *site != NULL; site++)
    if (qp_find_word (text, length, *site) != NULL)
      return qp_find_word (text, length, *site);
  return known ? NULL : qp_find_word (text, length, "://");
}

gboolean
has_link (const char *text, gsize length)
{
  return find_link (text, length, FALSE) != NULL;
}

/* The FEN of the link on @line and what follows it, with every stand-in for a space undone. */
static char *
extract_position (const char *line)
{
  const char *link = find_link (line, G_MAXSIZE, FALSE);
  g_autofree char *escaped = link != NULL ? g_strndup (link, strcspn (link, "\"'<>)]")) : NULL;
  g_autofree char *plain = escaped != NULL ? g_uri_unescape_string (escaped, NULL) : NULL;
  const char *text = plain != NULL && g_utf8_validate (plain, -1, NULL) ? plain : escaped;

  for (const char *c = text; c != NULL && (c = strpbrk (c, "#?=")) != NULL;)
    {
      g_autofree char *word = NULL;
      g_autofree char *fen = NULL;

      c += 1 + (c[1] == '/');
      word = g_strndup (c, strspn (c, FEN_LETTERS));
      if ((fen = fen_find (word)) != NULL)
        return g_strdelimit (g_strndup (c, strcspn (c, "&#")), "_+,", ' ');
    }
  return NULL;
}

static QpFit
sniff (const char *text, gsize size)
{
  g_autofree char *head = g_strndup (text, MIN (size, QP_SNIFF_LENGTH));
  g_auto (GStrv) lines = NULL;

  if (find_link (head, G_MAXSIZE, TRUE) != NULL && strchr (g_strstrip (head), '\n') == NULL)
    return QP_FIT_POSSIBLE;

  lines = g_strsplit (head, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *position = extract_position (*line);

      if (position != NULL)
        return QP_FIT_POSSIBLE;
    }
  return QP_FIT_NONE;
}

static int
read_square (const char *text)
{
  int file = g_ascii_tolower (text[0]) - 'a';

  return file >= 0 && file < N_FILES && g_ascii_isdigit (text[1])
           ? make_square (file, text[1] - '0')
           : 0;
}

static void
add_moves (QpReader *reader, QpNode *node, const Board *start, const char *text)
{
  for (; *(text += strspn (text, " ")) != '\0' && !qp_reader_is_stopped (reader); text += 2)
    {
      int from = read_square (text), to = 0;

      if (from != 0)
        to = read_square (text += 2 + (text[2] == '-'));
      if (to == 0)
        {
          /* Words may follow a link. */
          if (from != 0 || (g_ascii_isalnum (*text) && text[-1] != ' '))
            qp_reader_warn (reader, NULL, _ ("the moves can be read only up to here"));
          return;
        }
      node = add_move (reader, node, start, make_move (from, to));
    }
}

/* The board, and then as much of "w - - 0 1" as is there. */
static gsize
measure_fen (const char *text)
{
  const char *end = text + strspn (text, FEN_LETTERS);

  for (int field = 0; field < 5 && *end == ' '; field++)
    {
      gsize length = strspn (end + 1, field == 0 ? "wrbWRB" : "-" G_CSET_DIGITS);

      if (length == 0 || g_ascii_isalpha (end[1 + length]))
        break;
      end += 1 + length;
    }
  return (gsize) (end - text);
}

static gboolean
read_link (QpReader *reader, const char *line, GError **error)
{
  g_autofree char *position = extract_position (line);
  g_autofree char *fen = position != NULL ? g_strndup (position, measure_fen (position)) : NULL;
  const char *moves;
  int counters[2];
  QpNode *root;
  Board board;

  if (position == NULL)
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("The link holds no position, and Qipan fetches nothing: copy the game "
                       "itself from that page"));

  /* pychess has other games on the same board, with the same letters. */
  if (qp_find_word (line, G_MAXSIZE, "pychess.org/") != NULL
      && qp_find_word (line, G_MAXSIZE, "/xiangqi") == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("The link is to another game than xiangqi"));
  if (!fen_read (fen, &board, counters, error) || !fen_check (&board, error))
    return FALSE;

  root = add_game (reader);
  moves = g_strchug (position + strlen (fen));
  if (g_ascii_strncasecmp (moves, "moves", strlen ("moves")) == 0)
    add_moves (reader, root, &board, moves + strlen ("moves"));
  set_start (root, &board, counters);
  return TRUE;
}

static gboolean
read_links (QpReader *reader, const char *text, gsize size, GError **error)
{
  g_autoptr (GError) first_failure = NULL;
  gboolean found = FALSE;

  for (char *line; (line = qp_reader_next_line (reader)) != NULL;)
    {
      g_autoptr (GError) failure = NULL;

      if (!has_link (line, G_MAXSIZE))
        continue;
      found |= read_link (reader, line, &failure);
      if (failure != NULL)
        qp_reader_warn (reader, NULL, "%s", failure->message);
      if (first_failure == NULL)
        first_failure = g_steal_pointer (&failure);
    }
  return found
         || qp_fail (error, QP_ERROR_INVALID, "%s",
                     first_failure != NULL ? first_failure->message : _ ("There is no FEN in it"));
}

const QpFormat link_format = { sizeof (QpFormat),    "link", "URL",     "url",
                               QP_FORMAT_COLLECTION, sniff,  read_links };
