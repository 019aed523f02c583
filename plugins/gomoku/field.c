#include "field.h"

void
field_init (Field *self, QpGrid grid, Rule rule, const guint8 *stones)
{
  *self = (Field){ .grid = grid, .rule = rule };
  memset (self->colors, WALL, sizeof self->colors);

  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    {
      guint8 color = stones != NULL ? stones[point] : EMPTY;

      self->colors[field_cell (self, point)] = color;
      self->n_empty += color == EMPTY;
    }
}

void
field_get_stones (const Field *self, guint8 *stones)
{
  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    stones[point] = self->colors[field_cell (self, point)];
}

int
field_get_beside (const Field *self, int cell, Offset offset)
{
  Offset corner = get_offset (make_cell (0, 0), cell);
  int column = corner.across + offset.across, row = corner.down + offset.down;

  return column < 0 || column >= MAX_SIZE || row < 0 || row >= MAX_SIZE
           ? WALL
           : self->colors[make_cell (column, row)];
}

int
field_count_run (const Field *self, int cell, int step, int color)
{
  int count = 0;

  for (cell += step; self->colors[cell] == color; cell += step)
    count++;
  return count;
}

int
field_measure_row (const Field *self, int cell, int step, int color)
{
  return 1 + field_count_run (self, cell, step, color) + field_count_run (self, cell, -step, color);
}

int
field_find_five (const Field *self, int cell, int color)
{
  for (int i = 0; i < 4; i++)
    if (is_winning_length (self->rule, color, field_measure_row (self, cell, directions[i], color)))
      return directions[i];
  return 0;
}
