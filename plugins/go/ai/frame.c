#include "frame.h"

/* Eyes lie apart, and never on the first or last line of a side's band. */
static int
get_filling (const Frame *self, int vertex, int distance)
{
  int column = column_of (vertex), row = row_of (vertex);

  if (distance == 2 && (column + row) % 3 == 0)
    return EMPTY;
  if (distance > 3 && distance != self->thickness && distance != self->thickness + 1
      && column % 2 == 0 && row % 2 == 0)
    return EMPTY;
  return distance <= self->thickness ? self->color : other_color (self->color);
}

gboolean
frame_apply (const Frame *self, const Goban *source, Goban *framed)
{
  guint8 stones[MAX_POINTS];

  goban_init (framed, self->grid, NULL);
  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    {
      int vertex = goban_vertex (framed, point);
      int distance = box_get_distance (self->box, column_of (vertex) - self->across,
                                       row_of (vertex) - self->down);

      stones[point] = distance == 0 ? source->colors[vertex - self->down * STRIDE - self->across]
                                    : (guint8) get_filling (self, vertex, distance);
    }

  goban_init (framed, self->grid, stones);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_stone (framed->colors[vertex]) && goban_chain (framed, vertex)->contacts == 0)
      return FALSE;
  return TRUE;
}
