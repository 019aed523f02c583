#include "threats.h"

#include "renju.h"

static const guint32 pattern_tallies[16] = {
  [PATTERN_OPEN_THREE] = TALLY_THREE,
  [PATTERN_FOUR] = TALLY_FOUR,
  [PATTERN_OPEN_FOUR] = TALLY_FOUR + TALLY_OPEN_FOUR,
  [PATTERN_FIVE] = TALLY_FIVE,
  [PATTERN_FOUL] = TALLY_FOUL,
};

static inline guint32
get_tallies (guint8 patterns)
{
  return pattern_tallies[patterns & 15] | pattern_tallies[patterns >> 4] << 16;
}

/* Of a tally that has a four or more. A foul counts as a double four. */
static inline Threat
get_threat (guint16 tally)
{
  return (tally >= 2 * TALLY_FOUR) + (tally >= TALLY_FIVE);
}

static inline void
reclassify (Threats *self, int cell, guint32 before, guint32 after)
{
  for (int side = 0; side < 2; side++, before >>= 16, after >>= 16)
    if ((guint16) (before ^ after) >= TALLY_FOUR)
      {
        if ((guint16) before >= TALLY_FOUR)
          cells_remove (&self->sets[side][get_threat ((guint16) before)], cell);
        if ((guint16) after >= TALLY_FOUR)
          cells_add (&self->sets[side][get_threat ((guint16) after)], cell);
      }
}

static inline void
retally (Threats *self, int cell, guint8 before, guint8 after)
{
  guint32 old = self->tallies[cell];

  self->tallies[cell] += get_tallies (after) - get_tallies (before);
  reclassify (self, cell, old, self->tallies[cell]);
}

void
threats_init (Threats *self, const Field *field, int color)
{
  memset (self, 0, offsetof (Threats, changes));
  self->field = *field;
  self->patterns = patterns_get (field->rule);
  self->key = qp_scramble (
    (guint64) (((int) field->rule + 1) << 24 | field->grid.columns << 16 | field->grid.rows << 8));

  for (QpPoint point = 0; point < qp_grid_count (field->grid); point++)
    {
      int cell = field_cell (field, point);

      for (int i = 0; i < 4; i++)
        {
          self->windows[i][cell] =
            read_window (field, cell, directions[i], self->patterns->reach, FALSE);
          self->tallies[cell] += get_tallies (self->patterns->urgent[self->windows[i][cell]]);
        }
      cells_add (&self->points, cell);
      if ((self->color = field->colors[cell]) == EMPTY)
        reclassify (self, cell, 0, self->tallies[cell]);
      else
        {
          cells_add (&self->stones, cell);
          self->key ^= threats_get_change (self, cell) ^ threats_get_change (self, 0);
        }
    }
  self->color = BLACK;
  if (color == WHITE)
    threats_pass (self);
}

/* Every window is kept, even a wall's, to spare a test. The tally of a point with a stone is left
 * as it was, which is right again when that stone is taken back. */
G_ALWAYS_INLINE static inline void
add_stone (Threats *self, int cell, const int color, const int reach)
{
  const guint8 *urgent = self->patterns->urgent;
  Change *first = self->changes + self->firsts[self->trail.length - 1], *end = first;

#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
#pragma GCC unroll 11
    for (int offset = -reach; offset <= reach; offset++)
      if (offset != 0)
        {
          int other = cell - offset * directions[i], before = self->windows[i][other];
          int after = self->windows[i][other] = before + weigh_stone (reach, offset, color);

          *end = (Change){ (guint16) other, urgent[before], urgent[after] };
          end += (urgent[before] != urgent[after]) & (self->field.colors[other] == EMPTY);
        }

  self->firsts[self->trail.length] = (int) (end - self->changes);
  for (; first < end; first++)
    retally (self, first->cell, first->before, first->after);
}

G_ALWAYS_INLINE static inline void
remove_stone (Threats *self, int cell, const int color, const int reach)
{
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
#pragma GCC unroll 11
    for (int offset = -reach; offset <= reach; offset++)
      if (offset != 0)
        self->windows[i][cell - offset * directions[i]] -= weigh_stone (reach, offset, color);

  for (int i = self->firsts[self->trail.length]; i < self->firsts[self->trail.length + 1]; i++)
    retally (self, self->changes[i].cell, self->changes[i].after, self->changes[i].before);
}

void
threats_play (Threats *self, int cell)
{
  reclassify (self, cell, self->tallies[cell], 0);
  self->field.colors[cell] = (guint8) self->color;
  self->field.n_empty--;
  cells_add (&self->stones, cell);
  self->trail.stones[self->trail.length++] = (guint16) (cell * 4 + self->color);
  if (self->patterns->reach == SHORT_REACH)
    add_stone (self, cell, self->color, SHORT_REACH);
  else
    add_stone (self, cell, self->color, LONG_REACH);
  self->key ^= threats_get_change (self, cell);
  self->color = other_color (self->color);
}

void
threats_take_back (Threats *self)
{
  int cell = self->trail.stones[--self->trail.length] / 4;

  self->color = other_color (self->color);
  self->key ^= threats_get_change (self, cell);
  if (self->patterns->reach == SHORT_REACH)
    remove_stone (self, cell, self->color, SHORT_REACH);
  else
    remove_stone (self, cell, self->color, LONG_REACH);
  cells_remove (&self->stones, cell);
  self->field.n_empty++;
  self->field.colors[cell] = EMPTY;
  reclassify (self, cell, 0, self->tallies[cell]);
}

gboolean
threats_forbid (Threats *self, int cell)
{
  if (threats_count (self, cell, BLACK, TALLY_FIVE) > 0)
    return FALSE;
  return threats_count (self, cell, BLACK, TALLY_FOUL) > 0
         || threats_count (self, cell, BLACK, TALLY_FOUR) > 1
         || (threats_doubt (self, cell, BLACK) && find_foul (&self->field, cell) != FOUL_NONE);
}

int
threats_find_double_four (Threats *self)
{
  const Cells *cells = threats_get (self, self->color, THREAT_DOUBLE_FOUR);
  guint16 list[MAX_POINTS];

  if (!threats_bind (self, self->color))
    return cells_get_first (cells);
  for (int i = cells_list (cells, list); i-- > 0;)
    if (!threats_forbid (self, list[i]))
      return list[i];
  return 0;
}

void
threats_find_empty (const Threats *self, Cells *cells)
{
  *cells = self->points;
  cells_keep (cells, &self->stones, FALSE);
}

/* Within two steps any way, or three in a line. */
void
threats_find_near (const Threats *self, Cells *cells)
{
  guint32 rows[MAX_SIZE + 6] = { 0 };

  for (guint32 used = self->stones.used; used != 0; used &= used - 1)
    {
      guint32 *near = rows + __builtin_ctz (used) + 3,
              bits = self->stones.rows[__builtin_ctz (used)];
      guint32 far = bits | bits << 3 | bits >> 3;

      bits |= bits << 1 | bits >> 1 | bits << 2 | bits >> 2;
      for (int i = -2; i <= 2; i++)
        near[i] |= bits;
      near[-3] |= far;
      near[0] |= far;
      near[3] |= far;
    }

  cells->used = 0;
  for (int row = 0; row < MAX_SIZE; row++)
    cells_set_row (cells, row, rows[row + 3] & self->points.rows[row] & ~self->stones.rows[row]);
}
