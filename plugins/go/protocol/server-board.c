/* The commands that set the board up, play on it and count it. */
#include "config.h"
#include "notation.h"
#include "scoring.h"
#include "server.h"

QpSide
read_side (const char *word)
{
  if (g_ascii_strcasecmp (word, "b") == 0 || g_ascii_strcasecmp (word, "black") == 0)
    return QP_SIDE_FIRST;
  return g_ascii_strcasecmp (word, "w") == 0 || g_ascii_strcasecmp (word, "white") == 0
           ? QP_SIDE_SECOND
           : QP_SIDE_NONE;
}

QpPosition *
copy_for_side (const Server *self, QpSide side)
{
  QpPosition *position = go_rules.copy (get_position (self));

  if (position->turn != side)
    position->goban.ko = PASS;
  position->turn = side;
  position->komi = self->komi;
  position->rules = self->rules;
  return position;
}

/* Superko is the controller's to judge, since its rule book may differ. */
gboolean
make_move (Server *self, QpSide side, QpMove move)
{
  QpPosition *position = copy_for_side (self, side);

  if (move != QP_MOVE_PASS
      && !position_allows (position, goban_move_vertex (&position->goban, move)))
    {
      go_rules.free (position);
      return FALSE;
    }
  go_rules.force (position, side, move);
  g_ptr_array_add (self->positions, position);
  return TRUE;
}

static void
start_from (Server *self, QpPosition *position)
{
  g_ptr_array_set_size (self->positions, 0);
  g_ptr_array_add (self->positions, position);
  clock_reset (&self->clocks[QP_SIDE_FIRST]);
  clock_reset (&self->clocks[QP_SIDE_SECOND]);
}

const char *
gtp_boardsize (Server *self, char **words, GString *answer)
{
  gint64 columns, rows;

  if (!g_ascii_string_to_signed (words[0], 10, 0, G_MAXINT, &columns, NULL)
      || !g_ascii_string_to_signed (words[words[1] != NULL], 10, 0, G_MAXINT, &rows, NULL))
    return SYNTAX_ERROR;
  if (MIN (columns, rows) < MIN_SIZE || MAX (columns, rows) > MAX_SIZE)
    return "unacceptable size";

  start_from (self,
              position_new ((QpGrid){ (int) columns, (int) rows }, self->rules, self->komi, 0));
  return NULL;
}

const char *
gtp_clear_board (Server *self, char **words, GString *answer)
{
  qp_thinker_reset (self->thinker);
  start_from (self, position_new (get_position (self)->goban.grid, self->rules, self->komi, 0));
  return NULL;
}

const char *
gtp_komi (Server *self, char **words, GString *answer)
{
  double komi;

  if (!qp_text_to_number (words[0], &komi))
    return SYNTAX_ERROR;
  if (ABS (komi) > MAX_KOMI)
    return "unacceptable komi";
  self->komi = komi;
  return NULL;
}

const char *
gtp_get_komi (Server *self, char **words, GString *answer)
{
  g_autofree char *komi = qp_text_from_number (self->komi);

  g_string_append (answer, komi);
  return NULL;
}

/* A name, KataGo's spelling, or its JSON, which says the same in longer words. */
const char *
gtp_set_rules (Server *self, char **words, GString *answer)
{
  static const char *const abridged[][2] = {
    { "\"", "" },
    { ":", "" },
    { "{", "ko " },
    { "scoring", "score" },
    { "suicidetrue", "sui1" },
    { "whiteHandicapBonus", "whb" },
    { "hasButtontrue", "button1" },
  };
  g_autofree char *joined = g_strjoinv ("", words);
  g_autoptr (GString) text = g_string_new (joined);
  Ruleset rules;

  for (guint i = 0; i < G_N_ELEMENTS (abridged) && joined[0] == '{'; i++)
    g_string_replace (text, abridged[i][0], abridged[i][1], 0);
  if (!ruleset_parse (text->str, &rules))
    return "unknown rules";
  self->rules = rules;
  return NULL;
}

const char *
gtp_get_rules (Server *self, char **words, GString *answer)
{
  static const char *const kos[] = { "SIMPLE", "POSITIONAL", "SITUATIONAL" };
  static const char *const bonuses[] = { "0", "N-1", "N" };
  const Ruleset *rules = &self->rules;

  g_string_printf (answer,
                   "{\"hasButton\":false,\"ko\":\"%s\",\"scoring\":\"%s\",\"suicide\":%s,"
                   "\"tax\":\"%s\",\"whiteHandicapBonus\":\"%s\"}",
                   kos[rules->ko], rules->by_territory ? "TERRITORY" : "AREA",
                   rules->suicide ? "true" : "false", rules->taxes_seki ? "SEKI" : "NONE",
                   bonuses[rules->bonus]);
  return NULL;
}

const char *
gtp_play (Server *self, char **words, GString *answer)
{
  QpMove move = go_notation.parse_move (get_position (self), words[1], NULL);

  if (read_side (words[0]) == QP_SIDE_NONE || move == QP_MOVE_NONE)
    return "invalid color or coordinate";
  return make_move (self, read_side (words[0]), move) ? NULL : "illegal move";
}

const char *
gtp_undo (Server *self, char **words, GString *answer)
{
  if (self->positions->len == 1)
    return "cannot undo";
  g_ptr_array_set_size (self->positions, (int) self->positions->len - 1);
  return NULL;
}

static const char *
place_handicap (Server *self, const guint8 *stones, int count)
{
  const Goban *goban = &get_position (self)->goban;
  QpPosition *position;

  if (goban->n_empty != qp_grid_count (goban->grid))
    return "board not empty";

  position = position_new (goban->grid, self->rules, self->komi, count);
  position_set_stones (position, stones);
  position->turn = QP_SIDE_SECOND;
  start_from (self, position);
  return NULL;
}

const char *
gtp_fixed_handicap (Server *self, char **words, GString *answer)
{
  QpGrid grid = get_position (self)->goban.grid;
  guint8 stones[MAX_POINTS] = { 0 };
  gint64 count;

  if (!g_ascii_string_to_signed (
        words[0], 10, 2, get_max_handicap (grid) > 1 ? qp_grid_count (grid) - 1 : 2, &count, NULL)
      || get_max_handicap (grid) < 2
      || (count > get_max_handicap (grid) && g_str_equal (self->command, "fixed_handicap")))
    return "invalid number of stones";

  /* Asked to place them freely, an engine may place fewer. */
  count = MIN (count, get_max_handicap (grid));
  get_handicap_stones (grid, (int) count, stones);
  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    if (stones[point] != EMPTY)
      append_move (answer, get_position (self), qp_move_place (point));
  return place_handicap (self, stones, (int) count);
}

const char *
gtp_set_free_handicap (Server *self, char **words, GString *answer)
{
  guint8 stones[MAX_POINTS] = { 0 };
  int count = 0;

  for (; words[count] != NULL; count++)
    {
      QpPoint point = qp_move_to (go_notation.parse_move (get_position (self), words[count], NULL));

      if (point == QP_POINT_NONE || stones[point] != EMPTY)
        return "bad vertex list";
      stones[point] = BLACK;
    }
  return count < 2 || count == qp_grid_count (get_position (self)->goban.grid)
           ? "bad vertex list"
           : place_handicap (self, stones, count);
}

/* Pairs of a colour and a vertex, which replace the game. Black is to move. */
const char *
gtp_set_position (Server *self, char **words, GString *answer)
{
  QpGrid grid = get_position (self)->goban.grid;
  guint8 stones[MAX_POINTS] = { 0 };
  QpPosition *position;

  for (; words[0] != NULL; words += 2)
    {
      QpPoint point = words[1] != NULL
                        ? qp_move_to (go_notation.parse_move (get_position (self), words[1], NULL))
                        : QP_POINT_NONE;

      if (read_side (words[0]) == QP_SIDE_NONE || point == QP_POINT_NONE || stones[point] != EMPTY)
        return "bad vertex list";
      stones[point] = (guint8) color_of_side (read_side (words[0]));
    }

  position = position_new (grid, self->rules, self->komi, 0);
  position_set_stones (position, stones);
  if (goban_find_without_liberty (&position->goban) != PASS)
    {
      go_rules.free (position);
      return "a stone has no liberty";
    }
  start_from (self, position);
  return NULL;
}

/* The number is that of the first move not to play. A path may have spaces. */
const char *
gtp_loadsgf (Server *self, char **words, GString *answer)
{
  g_autoptr (GPtrArray) positions = g_ptr_array_new_with_free_func ((GDestroyNotify) go_rules.free);
  guint last = g_strv_length (words) - 1;
  g_autofree char *path = g_strjoinv (" ", words);
  g_autoptr (GError) error = NULL;
  gint64 number = G_MAXINT;

  if (last > 0 && g_ascii_string_to_signed (words[last], 10, 0, G_MAXINT, &number, NULL))
    *strrchr (path, ' ') = '\0';
  if (self->lines->replay == NULL || !self->lines->replay (self->lines, path, positions, &error))
    {
      g_string_append_printf (answer, "cannot load file: %s",
                              error != NULL ? error->message : path);
      return answer->str;
    }

  g_ptr_array_set_size (positions, (int) CLAMP (number, 1, positions->len));
  g_ptr_array_unref (self->positions);
  self->positions = g_steal_pointer (&positions);
  self->komi = get_position (self)->komi;
  self->rules = get_position (self)->rules;
  g_string_append (answer, get_position (self)->turn == QP_SIDE_FIRST ? "black" : "white");
  return NULL;
}

/* The properties that turn the board @before into that @after. */
static void
append_setup (GString *sgf, const Goban *before, const Goban *after)
{
  static const char *const ids[] = { [EMPTY] = "AE", [BLACK] = "AB", [WHITE] = "AW" };

  for (int color = EMPTY; color <= WHITE; color++)
    for (int vertex = 0, count = 0; vertex < N_VERTICES; vertex++)
      if (after->colors[vertex] == color && before->colors[vertex] != color)
        g_string_append_printf (sgf, "%s[%s]", count++ == 0 ? ids[color] : "",
                                qp_sgf_point (column_of (vertex), row_of (vertex)).text);
}

/* A loaded record may set stones up between its moves. */
static void
append_step (GString *sgf, const QpPosition *before, const QpPosition *after)
{
  QpSide side = qp_side_other (after->turn);
  QpMove move = goban_move (&after->goban, after->recent[0]);
  g_autofree char *value = go_notation.move_to_sgf (before, move);
  QpPosition *played = go_rules.copy (before);

  if (go_rules.force (played, side, move))
    g_string_append_printf (sgf, ";%c[%s]", "BW"[side], value);
  if (played->goban.key != after->goban.key)
    append_setup (g_string_append_c (sgf, ';'), &played->goban, &after->goban);
  go_rules.free (played);
}

/* To the file that is named, or else as the answer. */
const char *
gtp_printsgf (Server *self, char **words, GString *answer)
{
  const QpPosition *start = g_ptr_array_index (self->positions, 0);
  g_autofree char *path = g_strjoinv (" ", words);
  g_autofree char *size = qp_grid_format (start->goban.grid, ':');
  g_autofree char *rules = ruleset_format (&self->rules);
  g_autofree char *komi = qp_text_from_number (self->komi);
  g_autoptr (GError) error = NULL;
  Goban empty;

  goban_init (&empty, start->goban.grid, NULL);
  g_string_printf (answer, "(;FF[4]CA[UTF-8]GM[1]AP[Qipan:" QP_VERSION "]SZ[%s]RU[%s]KM[%s]", size,
                   rules, komi);
  if (start->handicap > 0)
    g_string_append_printf (answer, "HA[%d]", start->handicap);
  append_setup (answer, &empty, &start->goban);
  if (self->positions->len == 1)
    g_string_append_printf (answer, "PL[%c]", "BW"[start->turn]);
  for (guint i = 1; i < self->positions->len; i++)
    append_step (answer, self->positions->pdata[i - 1], self->positions->pdata[i]);
  g_string_append (answer, ")\n");

  if (*path == '\0' || g_str_equal (path, "-"))
    return NULL;
  if (g_file_set_contents (path, answer->str, -1, &error))
    g_string_truncate (answer, 0);
  else
    g_string_printf (answer, "cannot write file: %s", error->message);
  return error != NULL ? answer->str : NULL;
}

const char *
gtp_showboard (Server *self, char **words, GString *answer)
{
  const Goban *goban = &get_position (self)->goban;

  g_string_append (answer, "\n  ");
  for (int column = 0; column < goban->grid.columns; column++)
    g_string_append_printf (answer, " %c", COLUMN_LETTERS[column]);
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      if (point % goban->grid.columns == 0)
        g_string_append_printf (answer, "\n%2d", goban->grid.rows - point / goban->grid.columns);
      g_string_append_printf (answer, " %c", ".XO"[goban->colors[goban_vertex (goban, point)]]);
    }
  return NULL;
}

const char *
gtp_final_score (Server *self, char **words, GString *answer)
{
  QpPosition *position = copy_for_side (self, get_position (self)->turn);
  g_autofree char *margin = NULL;
  guint8 dead[MAX_POINTS];
  QpSide territory[MAX_POINTS];
  double points[2];

  go_scoring.propose_dead (position, dead, NULL);
  go_scoring.count (position, dead, points, territory);
  go_rules.free (position);
  margin = qp_text_from_number (ABS (points[0] - points[1]));
  g_string_printf (answer, "%s%s",
                   points[0] > points[1]   ? "B+"
                   : points[0] < points[1] ? "W+"
                                           : "",
                   margin);
  return NULL;
}

const char *
gtp_final_status_list (Server *self, char **words, GString *answer)
{
  static const char *const names[] = { "alive", "dead", "seki", NULL };
  const QpPosition *position = get_position (self);
  const Goban *goban = &position->goban;
  guint8 dead[MAX_POINTS], seki[MAX_POINTS];

  if (!g_strv_contains (names, words[0]))
    return SYNTAX_ERROR;

  go_scoring.propose_dead (position, dead, NULL);
  find_seki (goban, dead, seki);
  for (int stone = 0; stone < N_VERTICES; stone++)
    if (is_stone (goban->colors[stone]) && goban->heads[stone] == stone
        && g_str_equal (
          words[0],
          names[dead[goban_point (goban, stone)] ? 1 : 2 * seki[goban_point (goban, stone)]]))
      {
        g_autoptr (GString) chain = g_string_new (NULL);

        for (int n = goban_chain (goban, stone)->size, at = stone; n > 0;
             n--, at = goban->nexts[at])
          append_move (chain, position, goban_move (goban, at));
        g_string_append_printf (answer, answer->len > 0 ? "\n%s" : "%s", chain->str);
      }
  return NULL;
}
