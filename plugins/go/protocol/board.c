/* The commands that set the board up, play on it and count it. */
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

void
append_move (GString *text, const QpPosition *position, QpMove move)
{
  g_autofree char *name = go_notation.format_move (position, move);

  g_string_append_printf (text, text->len > 0 ? " %s" : "%s", name);
}

QpPosition *
copy_for_side (const Server *self, QpSide side)
{
  QpPosition *position = go_rules.copy (get_position (self));

  if (position->turn != side)
    position->goban.ko = PASS;
  position->turn = side;
  position->komi = self->komi;
  position->ruleset = self->ruleset;
  return position;
}

/* Superko is the controller's to judge, since its rule book may differ. */
gboolean
make_move (Server *self, QpSide side, QpMove move)
{
  QpPosition *position = copy_for_side (self, side);

  if (move != QP_MOVE_PASS
      && !goban_is_legal (&position->goban, goban_vertex (&position->goban, qp_move_to (move)),
                          color_of_side (side)))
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
  reset_clocks (&self->clocks);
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
              position_new ((QpGrid){ (int) columns, (int) rows }, self->ruleset, self->komi, 0));
  return NULL;
}

const char *
gtp_clear_board (Server *self, char **words, GString *answer)
{
  qp_thinker_reset (self->thinker);
  start_from (self, position_new (get_position (self)->goban.grid, self->ruleset, self->komi, 0));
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
gtp_set_rules (Server *self, char **words, GString *answer)
{
  self->ruleset = read_ruleset (words[0]);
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

  position = position_new (goban->grid, self->ruleset, self->komi, count);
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
      || (count > get_max_handicap (grid) && g_str_equal (words[-1], "fixed_handicap")))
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
  self->ruleset = get_position (self)->ruleset;
  g_string_append (answer, get_position (self)->turn == QP_SIDE_FIRST ? "black" : "white");
  return NULL;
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
