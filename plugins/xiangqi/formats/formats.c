#include "formats.h"

#include "rules.h"

static const QpFormat *const list[] = { &xqf_format,  &ccbridge_format,  &pgn_format,
                                        &iccs_format, &gb18030_format,   &dhtmlxq_format,
                                        &link_format, &fen_lines_format, NULL };

const QpFormats xiangqi_formats = { sizeof (QpFormats), list };

const char *const result_scores[] = { "*", "1-0", "0-1", "1/2-1/2" };
const char *const result_words[] = { "未知", "红胜", "黑胜", "和棋" };

/* The first name for a property is the one that is written. */
static const struct
{
  const char *name;
  const char *id;
} tags[] = {
  { "Title", "GN" },       { "Event", "EV" },       { "Round", "RO" },    { "Date", "DT" },
  { "Site", "PC" },        { "RedTeam", "WT" },     { "Red", "PW" },      { "RedElo", "WR" },
  { "BlackTeam", "BT" },   { "Black", "PB" },       { "BlackElo", "BR" }, { "Opening", "ON" },
  { "TimeControl", "OT" }, { "Annotator", "AN" },   { "Author", "US" },   { "Source", "SO" },
  { "Copyright", "CP" },   { "Description", "GC" }, { "White", "PW" },    { "WhiteElo", "WR" },
  { "WhiteTeam", "WT" },   { "Remark", "AN" },      { "Place", "PC" },
};

/* These say how the file is written, not what the game was. */
static const char *const file_tags[] = { "game", "variant", "format", "setup", "fen", NULL };

int
get_slot_piece (int slot)
{
  return make_piece (slot < N_SLOTS / 2 ? QP_SIDE_FIRST : QP_SIDE_SECOND,
                     type_from_letter ("RNBAKABNRCCPPPPP"[slot % (N_SLOTS / 2)]));
}

/* Each side's pieces take their slots from its own right. */
void
fill_slots (const Board *board, int squares[N_SLOTS])
{
  Board left = *board;

  for (int slot = 0; slot < N_SLOTS; slot++)
    {
      squares[slot] = 0;
      for (int i = 0; i < N_FILES * N_RANKS && squares[slot] == 0; i++)
        {
          int square =
            make_square (slot < N_SLOTS / 2 ? N_FILES - 1 - i / N_RANKS : i / N_RANKS, i % N_RANKS);

          if (left.squares[square] == get_slot_piece (slot))
            board_put (&left, squares[slot] = square, EMPTY);
        }
    }
}

QpNode *
add_game (QpReader *reader)
{
  QpNode *root = qp_reader_add_game (reader);

  qp_props_add (qp_node_get_props (root), "SZ", "9:10");
  return root;
}

QpNode *
add_move (QpReader *reader, QpNode *parent, const Board *start, Move move)
{
  gboolean black = qp_node_get_parent (parent) == NULL
                     ? side_of (start->squares[move_from (move)]) == QP_SIDE_SECOND
                     : qp_node_get_mover (parent) == 'W';

  return qp_reader_add_node (reader, parent, black ? "B" : "W", notation_to_iccs (move).text);
}

void
set_start (QpNode *root, const Board *board, const int counters[2])
{
  const QpNode *first = qp_node_get_child (root);
  Board start = *board;
  g_autofree char *fen = NULL;

  if (first != NULL && (qp_node_get_mover (first) == 'B') != (start.turn == QP_SIDE_SECOND))
    board_pass (&start);
  fen = fen_write (&start, counters != NULL ? counters : (int[]){ 0, 1 });
  if (!g_str_equal (fen, START_FEN))
    qp_props_set (qp_node_get_props (root), "FEN", fen);
}

static Result
parse_result (const char *text)
{
  static const struct
  {
    const char *start;
    Result result;
  } spellings[] = {
    { "1-0", RESULT_RED },      { "2-0", RESULT_RED },      { "W", RESULT_RED },
    { "红胜", RESULT_RED },     { "紅勝", RESULT_RED },     { "红先胜", RESULT_RED },
    { "紅先勝", RESULT_RED },   { "红方胜", RESULT_RED },   { "0-1", RESULT_BLACK },
    { "0-2", RESULT_BLACK },    { "B+", RESULT_BLACK },     { "L", RESULT_BLACK },
    { "黑胜", RESULT_BLACK },   { "黑勝", RESULT_BLACK },   { "红先负", RESULT_BLACK },
    { "紅先負", RESULT_BLACK }, { "黑方胜", RESULT_BLACK }, { "1/2", RESULT_DRAW },
    { "½", RESULT_DRAW },       { "1-1", RESULT_DRAW },     { "0.5", RESULT_DRAW },
    { "D", RESULT_DRAW },
  };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (g_ascii_strncasecmp (text, spellings[i].start, strlen (spellings[i].start)) == 0)
      return spellings[i].result;
  return g_str_equal (text, "0") || strstr (text, "和") != NULL ? RESULT_DRAW : RESULT_UNKNOWN;
}

Result
get_result (const QpProps *root)
{
  return qp_props_get (root, "RE") != NULL ? parse_result (qp_props_get (root, "RE"))
                                           : RESULT_UNKNOWN;
}

void
set_result (QpProps *root, int result)
{
  static const char *const values[] = {
    [RESULT_RED] = "W+", [RESULT_BLACK] = "B+", [RESULT_DRAW] = "0"
  };

  if (result > RESULT_UNKNOWN && result < N_RESULTS)
    qp_props_set (root, "RE", values[result]);
}

static const char *
find_id (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    if (g_ascii_strcasecmp (name, tags[i].name) == 0)
      return tags[i].id;
  return NULL;
}

void
set_tag (QpProps *root, const char *name, const char *value)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_autofree char *text = g_strstrip (g_strdup (value));
  g_autofree char *pair = NULL;

  if (text[strspn (text, "?-.")] == '\0' || g_strv_contains (file_tags, lower))
    return;

  if (g_str_equal (lower, "result"))
    set_result (root, parse_result (text));
  else if (find_id (name) != NULL)
    qp_props_set (root, find_id (name), text);
  else
    qp_props_add (root, "QT", pair = g_strconcat (name, ":", text, NULL));
}

char *
get_tag (const QpProps *root, const char *name)
{
  const char *id, *value;

  if (find_id (name) != NULL)
    return g_strdup (qp_props_get (root, find_id (name)));

  for (gsize cursor = 0; qp_props_next (root, &cursor, &id, &value);)
    if (g_str_equal (id, "QT") && g_ascii_strncasecmp (value, name, strlen (name)) == 0
        && value[strlen (name)] == ':')
      return g_strdup (value + strlen (name) + 1);
  return NULL;
}

void
list_tags (const QpProps *root, TagFunc func, GString *out)
{
  const char *id, *value;

  for (guint i = 0; !g_str_equal (tags[i].name, "White"); i++)
    if (qp_props_get (root, tags[i].id) != NULL)
      func (tags[i].name, qp_props_get (root, tags[i].id), out);

  for (gsize cursor = 0; qp_props_next (root, &cursor, &id, &value);)
    {
      gsize length = strspn (value, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
      g_autofree char *name =
        g_str_equal (id, "QT") && g_ascii_isalpha (value[0]) && value[length] == ':'
          ? g_strndup (value, length)
          : NULL;
      g_autofree char *lower = name != NULL ? g_ascii_strdown (name, -1) : NULL;

      if (name != NULL && !g_strv_contains (file_tags, lower))
        func (name, value + length + 1, out);
    }
}
