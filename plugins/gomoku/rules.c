#include "rules.h"

#include <glib/gi18n-lib.h>

const QpChoice rule_choices[] = {
  [RULE_FREESTYLE] = { "freestyle", N_ ("Freestyle (five or more)") },
  [RULE_STANDARD] = { "standard", N_ ("Standard (exactly five)") },
  [RULE_RENJU] = { "renju", N_ ("Renju (Black has forbidden moves)") },
  { NULL },
};

static const char *const foul_messages[] = {
  [FOUL_OVERLINE] = N_ ("Forbidden: Black may not make six or more in a row"),
  [FOUL_DOUBLE_FOUR] = N_ ("Forbidden: Black may not make two fours at once"),
  [FOUL_DOUBLE_THREE] = N_ ("Forbidden: Black may not make two open threes at once"),
};

QpPosition *
position_new (QpGrid grid, Rule rule)
{
  QpPosition *self = g_new0 (QpPosition, 1);

  field_init (&self->field, grid, rule, NULL);
  self->winner = QP_SIDE_NONE;
  return self;
}

static void
look_for_five (QpPosition *self, int cell)
{
  int color = self->field.colors[cell];
  int step = color != EMPTY ? field_find_five (&self->field, cell, color) : 0;

  if (step == 0 || self->winner != QP_SIDE_NONE)
    return;

  self->winner = (QpSide) (color - BLACK);
  self->five[0] = cell - step * field_count_run (&self->field, cell, -step, color);
  self->five[1] = cell + step * field_count_run (&self->field, cell, step, color);
}

void
position_set_stones (QpPosition *self, const guint8 *stones)
{
  field_init (&self->field, self->field.grid, self->field.rule, stones);
  self->winner = QP_SIDE_NONE;
  self->five[0] = self->five[1] = 0;
  for (QpPoint point = 0; point < qp_grid_count (self->field.grid); point++)
    look_for_five (self, field_cell (&self->field, point));
}

Foul
position_find_foul (const QpPosition *self, int cell)
{
  Field scratch;

  if (self->field.rule != RULE_RENJU || self->turn != QP_SIDE_FIRST)
    return FOUL_NONE;

  scratch = self->field;
  return find_foul (&scratch, cell);
}

static QpPosition *
create (const QpOptions *options, GError **error)
{
  int size = (int) qp_options_get_number (options, "size");

  return position_new ((QpGrid){ size, size }, (Rule) qp_options_get_choice (options, "rules"));
}

static QpPosition *
copy (const QpPosition *self)
{
  return g_memdup2 (self, sizeof *self);
}

static void
destroy (QpPosition *self)
{
  g_free (self);
}

static void
get_options (const QpPosition *self, QpOptions *options)
{
  qp_options_set_number (options, "size", self->field.grid.columns, NULL);
  qp_options_set (options, "rules", rule_choices[self->field.rule].id, NULL);
}

static QpSide
get_turn (const QpPosition *self)
{
  return self->turn;
}

static gboolean
is_playable (const QpPosition *self, QpPoint point)
{
  int cell = field_cell (&self->field, point);

  return self->field.colors[cell] == EMPTY && position_find_foul (self, cell) == FOUL_NONE;
}

static int
list_moves (const QpPosition *self, QpMove *moves)
{
  int count = 0;

  for (QpPoint point = 0; self->winner == QP_SIDE_NONE && point < qp_grid_count (self->field.grid);
       point++)
    if (is_playable (self, point))
      moves[count++] = qp_move_place (point);
  return count;
}

static QpOutcome
get_outcome (const QpPosition *self)
{
  if (self->winner != QP_SIDE_NONE)
    return (QpOutcome){ QP_PHASE_OVER, self->winner,
                        self->five[0] != 0 ? N_ ("five in a row") : N_ ("a forbidden move") };

  for (QpPoint point = 0; point < qp_grid_count (self->field.grid); point++)
    if (is_playable (self, point))
      return (QpOutcome){ QP_PHASE_PLAYING, QP_SIDE_NONE, NULL };
  return (QpOutcome){ QP_PHASE_OVER, QP_SIDE_NONE,
                      self->field.n_empty == 0 ? N_ ("a full board")
                                               : N_ ("only forbidden points are left") };
}

static void
advance (QpPosition *self, int cell)
{
  self->field.colors[cell] = (guint8) color_of_side (self->turn);
  self->field.n_empty--;
  self->turn = qp_side_other (self->turn);
  look_for_five (self, cell);
}

static gboolean
play (QpPosition *self, QpMove move, GError **error)
{
  int cell;
  Foul foul;

  if (get_outcome (self).phase == QP_PHASE_OVER)
    return qp_fail_game_over (error);
  if (move == QP_MOVE_PASS)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("There is no passing in gomoku"));

  cell = field_cell (&self->field, qp_move_to (move));
  if (self->field.colors[cell] != EMPTY)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("That point is occupied"));

  foul = position_find_foul (self, cell);
  if (foul != FOUL_NONE)
    return qp_fail (error, QP_ERROR_ILLEGAL, "%s", _ (foul_messages[foul]));

  advance (self, cell);
  return TRUE;
}

/* Over the board, a player may pass, and Black may play a forbidden move and lose by it. */
static gboolean
force (QpPosition *self, QpSide side, QpMove move)
{
  int cell;

  if (move == QP_MOVE_PASS)
    {
      self->turn = qp_side_other (side);
      return TRUE;
    }

  cell = field_cell (&self->field, qp_move_to (move));
  if (self->field.colors[cell] != EMPTY)
    return FALSE;

  self->turn = side;
  if (self->winner == QP_SIDE_NONE && position_find_foul (self, cell) != FOUL_NONE)
    self->winner = QP_SIDE_SECOND;
  advance (self, cell);
  return TRUE;
}

const QpRules gomoku_rules = {
  .size = sizeof (QpRules),
  .create = create,
  .copy = copy,
  .free = destroy,
  .get_options = get_options,
  .get_turn = get_turn,
  .list_moves = list_moves,
  .play = play,
  .force = force,
  .get_outcome = get_outcome,
};
