/* PlayOK's records: tags as in PGN, then "1. h8 i9 2. …" and a score. Under a swap rule a turn may
 * be "black" or "white", a choice of colour, or "--"; none of those is a stone. */
#include "formats.h"

#include <glib/gi18n-lib.h>

#define GOMOKU_TYPE 61 /* in [GameType "61,15"], before the board's size */

static const char *const tag_ids[][2] = {
  { "Event", "EV" },    { "Site", "PC" },     { "Date", "DT" },
  { "Round", "RO" },    { "Black", "PB" },    { "White", "PW" },
  { "BlackElo", "BR" }, { "WhiteElo", "WR" }, { "TimeControl", "TM" },
};

/* The first number is that of Black, who starts. */
static const char *const scores[][2] = {
  { "1-0", "B+" },
  { "0-1", "W+" },
  { "1/2-1/2", "0" },
  { "*", NULL },
};

typedef struct
{
  QpReader *reader;
  QpNode *root; /* NULL between games */
  QpNode *node;
  QpGrid grid;
  int n_tags;
  gboolean has_turns;
  gboolean stopped; /* by damage, after which no stone can be placed */
} Game;

/* Where the value of the tag on @line starts, or NULL. */
static const char *
find_value (const char *line)
{
  const char *c = line + (*line == '[' ? 1 + strspn (line + 1, G_CSET_A_2_Z G_CSET_a_2_z) : 0);

  if (c - line < 2)
    return NULL;
  while (g_unichar_isspace (g_utf8_get_char (c)))
    c = g_utf8_next_char (c);
  return *c == '"' ? c + 1 : NULL;
}

static gboolean
is_tag (const char *line, const char *name)
{
  return g_ascii_strncasecmp (line + 1, name, strlen (name)) == 0
         && !g_ascii_isalpha (line[1 + strlen (name)]);
}

static QpFit
sniff (const char *text, gsize size)
{
  const char *line = qp_find_line (text, "[GameType");
  const char *value = line != NULL ? find_value (line) : NULL;

  return value != NULL && g_ascii_strtoll (value, NULL, 10) == GOMOKU_TYPE ? QP_FIT_CERTAIN
                                                                           : QP_FIT_NONE;
}

/* Returns whether @word is a score. */
static gboolean
read_score (Game *self, const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (scores); i++)
    if (g_str_equal (word, scores[i][0]))
      {
        qp_props_set_text (qp_node_get_props (self->root), "RE", scores[i][1]);
        return TRUE;
      }
  return FALSE;
}

static void
read_size (Game *self, const char *type)
{
  const char *comma = strchr (type, ',');
  gint64 size = comma != NULL ? g_ascii_strtoll (comma + 1, NULL, 10) : USUAL_SIZE;

  if (g_ascii_strtoll (type, NULL, 10) != GOMOKU_TYPE || size < MIN_SIZE || size > MAX_SIZE)
    {
      qp_reader_warn (self->reader, NULL, _ ("skipped the moves of a game of the type “%.20s”"),
                      type);
      self->stopped = TRUE;
      return;
    }
  self->grid = (QpGrid){ (int) size, (int) size };
  qp_props_set_number (qp_node_get_props (self->root), "SZ", (double) size);
}

static void
read_tag (Game *self, const char *line)
{
  const char *start = find_value (line), *end = strrchr (start, '"');
  g_autofree char *value = g_strndup (start, end != NULL ? (gsize) (end - start) : strlen (start));

  if (is_tag (line, "GameType"))
    read_size (self, value);
  else if (is_tag (line, "Result"))
    read_score (self, value);

  for (guint i = 0; i < G_N_ELEMENTS (tag_ids); i++)
    if (is_tag (line, tag_ids[i][0]) && value[strspn (value, "?-.")] != '\0')
      qp_props_set_text (qp_node_get_props (self->root), tag_ids[i][1], value);
}

static void
read_turn (Game *self, const char *word)
{
  static const char *const no_stones[] = { "", "black", "white", "swap", "--", NULL };
  const char *rest = word + strspn (word, G_CSET_DIGITS);

  word = *rest == '.' ? rest + strspn (rest, ".") : word;
  if (self->stopped || g_strv_contains (no_stones, word))
    return;

  rest = word;
  self->node = add_move_string (self->reader, self->node, self->grid, &rest);
  if ((self->stopped = *rest != '\0'))
    qp_reader_warn (self->reader, NULL, _ ("the moves can be read only up to here"));
}

static void
read_turns (Game *self, const char *line)
{
  g_autofree char *folded = g_utf8_normalize (line, -1, G_NORMALIZE_ALL);
  g_autofree char *lower = g_ascii_strdown (folded != NULL ? folded : line, -1);
  g_auto (GStrv) words = qp_split_words (lower);

  self->has_turns = TRUE;
  for (char **word = words; *word != NULL && self->root != NULL; word++)
    if (read_score (self, *word))
      self->root = NULL;
    else
      read_turn (self, *word);
}

static gsize
count_games (const char *text)
{
  gsize count = 0;

  for (const char *c = text; (c = strstr (c, "[GameType")) != NULL; c++)
    count++;
  return count;
}

static gboolean
read_playok (QpReader *reader, const char *text, gsize size, GError **error)
{
  Game game = { reader };

  qp_reader_expect_games (reader, count_games (text));
  for (char *line; (line = qp_reader_next_line (reader)) != NULL;)
    if (find_value (line) != NULL)
      {
        /* PlayOK's gomoku is won by exactly five. */
        if (game.root == NULL || game.has_turns || (game.n_tags > 0 && is_tag (line, "Event")))
          {
            game = (Game){ reader, .grid = { USUAL_SIZE, USUAL_SIZE } };
            game.root = game.node = add_game (reader, game.grid, RULE_STANDARD, NULL);
          }
        game.n_tags++;
        read_tag (&game, line);
      }
    else if (game.root != NULL)
      read_turns (&game, line);

  if (game.root != NULL && !game.stopped)
    qp_reader_warn (reader, NULL, _ ("nothing closes the moves, so the file may be cut off"));
  return TRUE;
}

const QpFormat playok_format = { sizeof (QpFormat),    "playok", "PlayOK",   "txt",
                                 QP_FORMAT_COLLECTION, sniff,    read_playok };
