#include "ownership.h"

#define DEAD_HOLD (-0.25F) /* stones in seki lie near 0 */

void
ownership_add (Ownership *ownership, const State *state, const Opinion *opinion, float weight)
{
  for (QpPoint point = 0; point < qp_grid_count (state->goban.grid); point++)
    ownership->of[goban_vertex (&state->goban, point)] +=
      (state->color == BLACK ? weight : -weight) * opinion->ownership[point];
}

static float
get_chain_hold (const Ownership *ownership, const Goban *goban, int stone)
{
  int size = goban_chain (goban, stone)->size;
  float sum = 0;

  for (int n = 0; n < size; n++, stone = goban->nexts[stone])
    sum += ownership_get (ownership, stone, goban->colors[stone]);
  return sum / (float) size;
}

void
find_dead (const Ownership *ownership, const Goban *goban, guint8 *dead)
{
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int vertex = goban_vertex (goban, point);

      dead[point] =
        is_stone (goban->colors[vertex]) && get_chain_hold (ownership, goban, vertex) < DEAD_HOLD;
    }
}
