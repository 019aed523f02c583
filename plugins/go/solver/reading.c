#include "reading.h"

#include <math.h>

enum
{
  NODES_PER_EVALUATION = 300,
  TABLE_SIZE = 1 << 20,
  MAX_EMPTY = 34, /* cells */
};

guint64
reading_get_cost (const Reading *self)
{
  return self->n_questions + self->nodes / NODES_PER_EVALUATION;
}

static gboolean
should_stop_proving (guint64 nodes, gpointer data)
{
  Reading *self = data;

  self->nodes = nodes;
  return self->should_stop (reading_get_cost (self), self->data);
}

static void
advise (const Layout *layout, float *priors, gpointer data)
{
  Reading *self = data;
  const Goban *start = self->goban;
  State state = { .color = self->arena.colors[layout->turn] };
  guint8 stones[MAX_POINTS];
  QpPoint points[N_CELLS + 1];
  Opinion opinion;
  float top = -G_MAXFLOAT;

  goban_get_stones (start, stones);
  for (int cell = 0; cell <= N_CELLS; cell++)
    {
      int vertex = self->arena.vertices[cell];

      points[cell] = vertex != PASS ? goban_point (start, vertex) : qp_grid_count (start->grid);
      if (vertex != PASS)
        stones[points[cell]] =
          bits_any (layout->stones[ATTACKER] & bits_of (cell))   ? self->arena.colors[ATTACKER]
          : bits_any (layout->stones[DEFENDER] & bits_of (cell)) ? self->arena.colors[DEFENDER]
                                                                 : EMPTY;
    }
  goban_init (&state.goban, start->grid, stones);
  network_judge (self->network, &state, (int) (state.goban.key >> 61), &opinion);
  self->n_questions++;
  for (int cell = 0; cell < N_CELLS; cell++)
    if (self->arena.vertices[cell] != PASS && stones[points[cell]] == EMPTY)
      top = fmaxf (top, opinion.policy[points[cell]]);
  for (int cell = 0; cell < N_CELLS; cell++)
    priors[cell] = expf (fminf (opinion.policy[points[cell]] - top, 0));
  priors[CELL_PASS] = 0.02F;
}

Reading *
reading_new (Network *network, const State *state, const guint8 *places, int defender,
             StopFunc should_stop, gpointer data)
{
  g_autofree Reading *self = g_new (Reading, 1);

  *self = (Reading){
    .goban = &state->goban, .network = network, .should_stop = should_stop, .data = data
  };
  if (!arena_init (&self->arena, &state->goban, places, defender))
    return NULL;
  arena_get_layout (&self->arena, &state->goban, state->color, &self->start);
  if (bits_count (self->arena.open & ~(self->start.stones[0] | self->start.stones[1])) > MAX_EMPTY)
    return NULL;

  self->prover =
    prover_new (&self->arena, (Guide){ advise, should_stop_proving, self }, TABLE_SIZE);
  return g_steal_pointer (&self);
}

void
reading_free (Reading *self)
{
  prover_free (self->prover);
  g_free (self);
}
