/* Tygem's GIB: lines "\[KEY=value\]" between \HS and \HE, and moves between \GS and \GE. */
#include "formats.h"
#include "words.h"

#include <glib/gi18n-lib.h>

/* Keys are in capitals. Some values are lists of "KEY:value", whose keys are kept here too. */
typedef GHashTable Header;

static QpFit
sniff (const char *text, gsize size)
{
  if (qp_find_line (text, "\\HS") != NULL && qp_find_line (text, "\\[") != NULL)
    return QP_FIT_CERTAIN;
  return qp_find_line (text, "\\GS") != NULL && qp_find_line (text, "STO ") != NULL ? QP_FIT_LIKELY
                                                                                    : QP_FIT_NONE;
}

static void
add_field (Header *header, const char *field, char separator)
{
  const char *value = strchr (field, separator);

  if (value != NULL && value[1] != '\0')
    g_hash_table_insert (header, g_strstrip (g_ascii_strup (field, value - field)),
                         g_strdup (value + 1));
}

static void
read_field (Header *header, char *line)
{
  char *equals = strchr (line, '=');

  if (g_str_has_suffix (line, "\\]"))
    line[strlen (line) - 2] = '\0';
  add_field (header, line, '=');

  if (equals != NULL && qp_find_word (line, (gsize) (equals - line), "INFO") != NULL)
    {
      g_auto (GStrv) fields = g_strsplit (equals + 1, ",", 64);

      for (char **field = fields; *field != NULL; field++)
        add_field (header, *field, ':');
    }
}

/* The first of two keys that has a value, or NULL. */
static const char *
get_field (Header *header, const char *key, const char *other_key)
{
  const char *value = g_hash_table_lookup (header, key);

  return value != NULL ? value : g_hash_table_lookup (header, other_key);
}

static int
get_number (Header *header, const char *key, const char *other_key, int fallback)
{
  const char *value = get_field (header, key, other_key);
  int number;

  return value != NULL && qp_parse_numbers (value, &number, 1) == 1 ? number : fallback;
}

/* "name (rank)". */
static void
set_player (QpProps *root, const char *name_id, const char *rank_id, const char *text)
{
  g_autofree char *name = g_strstrip (g_strdup (text != NULL ? text : ""));
  char *rank = g_str_has_suffix (name, ")") ? strrchr (name, '(') : NULL;

  if (rank != NULL)
    {
      name[strlen (name) - 1] = '\0';
      *rank++ = '\0';
    }
  qp_props_set_text (root, name_id, name);
  qp_props_set_text (root, rank_id, rank);
}

/* In tenths; or else in words, after the kind of game: "分先：黑贴6目半", "Even : Black 6.5 Dum".
 */
static double
read_komi (Header *header)
{
  const char *words = g_hash_table_lookup (header, "GAMECONDITION");
  int tenths = get_number (header, "GONGJE", "GAMEGONGJE", G_MININT);
  double komi;

  if (tenths != G_MININT)
    return tenths / 10.0;
  return read_komi_in_terms (words, &komi) ? komi : 0;
}

static double
read_margin (Header *header)
{
  double margin = get_number (header, "ZIPSU", "GAMEZIPSU", 0) / 10.0;

  return margin > 0 || read_points (g_hash_table_lookup (header, "GAMERESULT"), &margin) ? margin
                                                                                         : 0;
}

static void
describe_game (Header *header, QpProps *root)
{
  static const struct
  {
    int code;
    QpSide winner;
    const char *how;
  } results[] = {
    { 0, QP_SIDE_FIRST },       { 1, QP_SIDE_SECOND },      { 3, QP_SIDE_FIRST, "R" },
    { 4, QP_SIDE_SECOND, "R" }, { 5, QP_SIDE_FIRST, "F" },  { 6, QP_SIDE_SECOND, "F" },
    { 7, QP_SIDE_FIRST, "T" },  { 8, QP_SIDE_SECOND, "T" },
  };
  const char *black = get_field (header, "GAMEBLACKNAME", "BNICK");
  const char *white = get_field (header, "GAMEWHITENAME", "WNICK");

  qp_props_set_number (root, "KM", read_komi (header));
  set_player (root, "PB", "BR", black != NULL ? black : g_hash_table_lookup (header, "BID"));
  set_player (root, "PW", "WR", white != NULL ? white : g_hash_table_lookup (header, "WID"));
  qp_props_set_text (root, "EV", get_field (header, "GAMENAME", "GNAME"));
  qp_props_set_text (root, "PC", get_field (header, "GAMEPLACE", "GPLC"));
  qp_props_set_text (root, "DT", get_field (header, "GAMEDATE", "GDATE"));
  qp_props_set_text (root, "OT", g_hash_table_lookup (header, "GAMETIME"));
  qp_props_set_text (root, "GC", get_field (header, "GAMECOMMENT", "GCMT"));

  set_result_words (root, g_hash_table_lookup (header, "GAMERESULT"));
  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    if (results[i].code == get_number (header, "GRLT", "", -1))
      set_result (root, results[i].winner, results[i].how, read_margin (header));
}

/* Whether @line is @word and then at least @count numbers. What follows an "&" is chat. */
static gboolean
read_command (char *line, const char *word, int *numbers, int count)
{
  if (g_ascii_strncasecmp (line, word, 3) != 0)
    return FALSE;

  line[strcspn (line, "&")] = '\0';
  return qp_parse_numbers (line + 3, numbers, 8) >= count;
}

static void
read_moves (QpReader *reader, QpNode *root, int size)
{
  QpSide turn = QP_SIDE_FIRST;
  QpNode *node = root;
  char *line;
  int n[8];

  while ((line = qp_reader_next_line (reader)) != NULL
         && g_ascii_strncasecmp (line, "\\GE", 3) != 0)
    if (read_command (line, "STO", n, 5) && !qp_reader_is_in_last_line (reader)
        && (n[2] == 1 || n[2] == 2) && qp_grid_contains ((QpGrid){ size, size }, n[3], n[4]))
      {
        node = add_move (reader, node, (QpSide) (n[2] - 1), size, n[3], n[4]);
        turn = qp_side_other ((QpSide) (n[2] - 1));
      }
    else if (g_ascii_strncasecmp (line, "STO", 3) == 0)
      qp_reader_warn (reader, NULL, _ ("skipped a move that cannot be read"));
    else if (read_command (line, "SKI", n, 0))
      {
        node = add_move (reader, node, turn, size, -1, -1);
        turn = qp_side_other (turn);
      }
    else if (node == root && read_command (line, "INI", n, 3))
      {
        set_handicap (reader, qp_node_get_props (root), size, n[2]);
        turn = n[2] >= 2 ? QP_SIDE_SECOND : QP_SIDE_FIRST;
      }

  if (line == NULL)
    qp_reader_warn (reader, NULL, _ ("the file is cut off here"));
}

static gsize
count_games (const char *text)
{
  gsize count = 0;

  for (const char *c = strchr (text, '\n'); c != NULL; c = strchr (c + 1, '\n'))
    count += g_ascii_strncasecmp (c + 1, "\\GS", 3) == 0;
  return count;
}

static gboolean
read_gib (QpReader *reader, const char *text, gsize length, GError **error)
{
  g_autoptr (GHashTable) header = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gboolean found = FALSE;
  char *line;

  qp_reader_expect_games (reader, count_games (text));
  do
    {
      QpNode *root;
      int size;

      while ((line = qp_reader_next_line (reader)) != NULL
             && g_ascii_strncasecmp (line, "\\GS", 3) != 0)
        if (g_str_has_prefix (line, "\\["))
          read_field (header, line + 2);
      if (line == NULL && g_hash_table_size (header) == 0)
        break;

      root = qp_reader_add_game (reader);
      size = get_number (header, "LINE", "", 19);
      if (!set_size (qp_node_get_props (root), size, error))
        return FALSE;
      describe_game (header, qp_node_get_props (root));
      read_moves (reader, root, size);
      g_hash_table_remove_all (header);
      found = TRUE;
    }
  while (line != NULL);
  return found
         || qp_fail (error, QP_ERROR_INVALID,
                     _ ("It has neither the header nor the moves of a GIB file"));
}

const QpFormat gib_format = { sizeof (QpFormat), "gib", "GIB", "gib", 0, sniff, read_gib };
