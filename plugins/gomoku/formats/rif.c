/* RenjuNet's rif: an XML database whose games name players, rules and tournaments by id. Only its
 * tags are scanned, since real dumps have bare ampersands that a strict parser stops at. */
#include "formats.h"

#include <glib/gi18n-lib.h>

#define MAX_ATTRIBUTES 40

typedef struct
{
  QpReader *reader;
  GHashTable *tags; /* "player 12" → where its tag starts */
} Rif;

static QpFit
sniff (const char *text, gsize size)
{
  gboolean has_games = qp_find_word (text, size, "<game ") != NULL;

  return has_games && qp_find_word (text, size, "<move>") != NULL ? QP_FIT_LIKELY : QP_FIT_NONE;
}

static gboolean
is_tag (const char *tag, const char *name)
{
  gsize length = strlen (name);

  return g_ascii_strncasecmp (tag + 1, name, length) == 0
         && (g_ascii_isspace (tag[length + 1]) || tag[length + 1] == '>');
}

/* NULL if @tag is, or lacks the attribute. */
static char *
get_attribute (const char *tag, const char *name)
{
  const char *c = tag;

  for (int i = 0; c != NULL && i < MAX_ATTRIBUTES; i++)
    {
      const char *key = c + strcspn (c + 1, " \t\n<>") + 1, *value, *end;

      key += strspn (key, " \t\n");
      value = key + strcspn (key, "\"'<>");
      end = *value == '"' || *value == '\''
              ? value + 1 + strcspn (value + 1, (const char[]){ *value, '<', '\0' })
              : NULL;
      if (end == NULL || *end != *value)
        break;
      if (strcspn (key, "= \"'") == strlen (name)
          && g_ascii_strncasecmp (key, name, strlen (name)) == 0)
        return qp_unescape_markup (value + 1, (gsize) (end - value - 1));
      c = end;
    }
  return NULL;
}

static void
index_tables (Rif *self, const char *text)
{
  static const char *const tables[] = { "player", "tournament", "rule" };

  for (const char *tag = strchr (text, '<'); tag != NULL; tag = strchr (tag + 1, '<'))
    for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
      if (is_tag (tag, tables[i]))
        {
          g_autofree char *id = get_attribute (tag, "id");

          g_hash_table_insert (self->tags, g_strjoin (" ", tables[i], id, NULL), (char *) tag);
        }
}

/* The @field of the row of @table that the game's attribute @reference names. */
static char *
look_up (Rif *self, const char *game, const char *reference, const char *table, const char *field)
{
  g_autofree char *id = get_attribute (game, reference);
  g_autofree char *key = g_strjoin (" ", table, id, NULL);

  return get_attribute (g_hash_table_lookup (self->tags, key), field);
}

static void
set_player (Rif *self, const char *game, const char *side, QpProps *root, const char *id)
{
  g_autofree char *name = look_up (self, game, side, "player", "name");
  g_autofree char *surname = look_up (self, game, side, "player", "surname");
  g_autofree char *whole = g_strjoin (" ", name != NULL ? name : "", surname, NULL);

  qp_props_set_text (root, id, whole);
}

static QpNode *
start_game (Rif *self, const char *game)
{
  g_autofree char *rule = look_up (self, game, "rule", "rule", "name");
  g_autofree char *event = look_up (self, game, "tournament", "tournament", "name");
  g_autofree char *date = look_up (self, game, "tournament", "tournament", "start");
  g_autofree char *round = get_attribute (game, "round");
  g_autofree char *score = get_attribute (game, "bresult");
  gboolean standard = rule != NULL && qp_find_word (rule, G_MAXSIZE, "gomoku") != NULL;
  QpNode *root = add_game (self->reader, (QpGrid){ USUAL_SIZE, USUAL_SIZE },
                           standard ? RULE_STANDARD : RULE_RENJU, NULL);
  QpProps *props = qp_node_get_props (root);
  double points;

  set_player (self, game, "black", props, "PB");
  set_player (self, game, "white", props, "PW");
  qp_props_set_text (props, "EV", event);
  qp_props_set_text (props, "RO", round);
  qp_props_set_text (props, "DT", date);
  qp_props_set_text (props, "ON", rule);
  if (qp_text_to_number (score, &points))
    qp_props_set (props, "RE", points == 1 ? "B+" : points == 0 ? "W+" : "0");
  return root;
}

/* Counting is many times quicker than building, so a file past the limits is refused at once. */
static gboolean
count_ahead (QpReader *reader, const char *text)
{
  gsize n_games = 0, longest = 0, in_file = 0;

  for (const char *tag = strchr (text, '<'); tag != NULL; tag = strchr (tag + 1, '<'))
    if (is_tag (tag, "game"))
      n_games++;
    else if (is_tag (tag, "move"))
      {
        gsize in_game = 0;

        for (const char *c = tag + 1; *c != '\0' && *c != '<'; c++)
          in_game += g_ascii_isalpha (c[0]) && g_ascii_isdigit (c[1]);
        longest = MAX (longest, in_game);
        in_file += in_game;
      }
  return qp_reader_expect_games (reader, n_games) && qp_reader_expect (reader, longest, in_file);
}

static gboolean
read_rif (QpReader *reader, const char *text, gsize size, GError **error)
{
  g_autoptr (GHashTable) tags = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Rif rif = { reader, tags };
  QpNode *root = NULL, *last = NULL; /* of the game that is open */

  if (count_ahead (reader, text))
    index_tables (&rif, text);
  for (const char *tag = strchr (text, '<'); tag != NULL && !qp_reader_is_stopped (reader);
       tag = strchr (tag + 1, '<'))
    {
      const char *content = tag + 1 + strcspn (tag + 1, "<>");
      g_autofree char *info = NULL;

      content += *content == '>';
      if (is_tag (tag, "game"))
        root = last = start_game (&rif, tag);
      else if (is_tag (tag, "/game"))
        root = NULL;
      else if (root != NULL && is_tag (tag, "info"))
        qp_props_set_text (qp_node_get_props (root), "GC",
                           info = qp_unescape_markup (content, strcspn (content, "<")));
      else if (root != NULL && is_tag (tag, "move"))
        {
          last = add_move_string (reader, last, (QpGrid){ USUAL_SIZE, USUAL_SIZE }, &content);
          if (*content != '<' && *content != '\0')
            qp_reader_warn (reader, content, _ ("the moves can be read only up to here"));
        }
    }
  if (root != NULL)
    qp_reader_warn (reader, text + size, _ ("the file is cut off here"));
  return TRUE;
}

const QpFormat rif_format = { sizeof (QpFormat), "rif", "RenjuNet rif", "rif", 0, sniff, read_rif };
