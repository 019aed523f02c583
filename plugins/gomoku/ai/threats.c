#include "threats.h"

#include "renju.h"

/* In sixteenths: the side to move gets to use its chances first. */
enum
{
  OWN_WEIGHT = 19,
  OTHER_WEIGHT = 16,
  TEMPO = 30
};

static guint64
get_key (int cell, int color)
{
  return qp_scramble ((guint64) cell * 4 + (guint64) color);
}

static inline void
tally (Threats *self, const Spot *spot, int side, int sign)
{
  self->worths[side] += sign * spot->prospects[side].worth;
  self->counts[side][spot->prospects[side].threat] += sign;
}

static inline void
combine_lines (Threats *self, Spot *spot, int side)
{
  const guint8 *lines = spot->lines[side];

  spot->prospects[side] = self->patterns->prospects[lines[0]][lines[1]][lines[2]][lines[3]];
}

/* Reads all of a point's lines afresh, and counts it among the empty ones. */
static void
open_spot (Threats *self, Spot *spot)
{
  for (int side = 0; side < 2; side++)
    {
      for (int i = 0; i < 4; i++)
        spot->lines[side][i] =
          (guint8) patterns_get (self->patterns, spot->windows[i], BLACK + side);
      combine_lines (self, spot, side);
      tally (self, spot, side, 1);
    }
}

void
threats_init (Threats *self, Patterns *patterns, const Field *field, int color)
{
  memset (self, 0, sizeof *self);
  self->field = *field;
  self->patterns = patterns;
  self->color = color;
  self->key =
    get_key (0, color)
    ^ qp_scramble ((guint64) (field->grid.columns * 64 + field->grid.rows) << 32 | field->rule);
  self->n_cells = qp_grid_count (field->grid);

  for (QpPoint point = 0; point < self->n_cells; point++)
    {
      int cell = field_cell (field, point);

      self->cells[point] = (guint16) cell;
      for (int i = 0; i < 4; i++)
        for (int offset = -REACH; offset <= REACH; offset++)
          if (offset != 0)
            self->spots[cell].windows[i] |= (guint32) field->colors[cell + offset * directions[i]]
                                            << window_shift (offset);

      if (field->colors[cell] == EMPTY)
        open_spot (self, &self->spots[cell]);
      else
        self->key ^= get_key (cell, field->colors[cell]);
    }
}

static inline void
refresh_line (Threats *self, Spot *spot, int direction)
{
  for (int side = 0; side < 2; side++)
    {
      Pattern pattern = patterns_get (self->patterns, spot->windows[direction], BLACK + side);

      if (pattern == spot->lines[side][direction])
        continue;
      tally (self, spot, side, -1);
      spot->lines[side][direction] = (guint8) pattern;
      combine_lines (self, spot, side);
      tally (self, spot, side, 1);
    }
}

/* Tells the neighbours that a stone of @color has come to @cell, or left it, and passes the turn.
 */
static void
toggle (Threats *self, int cell, int color)
{
  for (int i = 0; i < 4; i++)
    for (int offset = -REACH; offset <= REACH; offset++)
      {
        int neighbour = cell - offset * directions[i];

        if (offset == 0)
          continue;
        self->spots[neighbour].windows[i] ^= (guint32) color << window_shift (offset);
        if (self->field.colors[neighbour] == EMPTY)
          refresh_line (self, &self->spots[neighbour], i);
      }

  self->key ^= get_key (cell, color) ^ get_key (0, BLACK) ^ get_key (0, WHITE);
  self->color = other_color (self->color);
}

void
threats_play (Threats *self, int cell)
{
  tally (self, &self->spots[cell], 0, -1);
  tally (self, &self->spots[cell], 1, -1);
  self->field.colors[cell] = (guint8) self->color;
  self->field.n_empty--;
  toggle (self, cell, self->color);
}

void
threats_take_back (Threats *self, int cell)
{
  toggle (self, cell, self->field.colors[cell]);
  self->field.colors[cell] = EMPTY;
  self->field.n_empty++;

  /* Stones leave in the reverse of their order, so the spot is as it was left. */
  tally (self, &self->spots[cell], 0, 1);
  tally (self, &self->spots[cell], 1, 1);
}

gboolean
threats_allow (Threats *self, int cell, int color)
{
  return color != BLACK || self->field.rule != RULE_RENJU || !threats_at (self, cell, BLACK).suspect
         || find_foul (&self->field, cell) == FOUL_NONE;
}

int
threats_find (Threats *self, int color, Threat threat)
{
  int left = threats_count (self, color, threat);

  for (int i = 0; left > 0; i++)
    {
      int cell = self->cells[i];

      if (self->field.colors[cell] != EMPTY || threats_at (self, cell, color).threat != threat)
        continue;
      if (threats_allow (self, cell, color))
        return cell;
      left--;
    }
  return 0;
}

int
threats_evaluate (const Threats *self)
{
  int own = self->worths[self->color - BLACK];
  int other = self->worths[other_color (self->color) - BLACK];
  int score = (own * OWN_WEIGHT - other * OTHER_WEIGHT) / 16 + TEMPO;

  return CLAMP (score, -QP_SCORE_PROVEN, QP_SCORE_PROVEN);
}
