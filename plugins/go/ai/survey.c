#include "survey.h"

#define PROPOSAL_PLAYOUTS 1000

/* Playouts kill living groups by accident more often than they save dead ones. */
#define DEAD_HOLD (-0.3)

void
survey_add_playout (Survey *self, const QpPosition *position, const Shapes *shapes,
                    QpRandom *random)
{
  Playout playout;

  playout_init (&playout, position);

  /* Once someone has passed, it should not matter whose turn it is. */
  if (position->passes > 0 && self->n_playouts % 2 == 1)
    playout.color = other_color (playout.color);
  playout_finish (&playout, shapes, random);

  self->n_playouts++;
  for (QpPoint point = 0; point < qp_grid_count (playout.goban.grid); point++)
    {
      int vertex = goban_vertex (&playout.goban, point);
      int owner = playout_get_owner (&playout, vertex);

      self->owners[vertex] += owner;
      self->lead += owner;
    }
}

double
survey_get_hold (const Survey *self, int vertex, int color)
{
  return (color == BLACK ? 1.0 : -1.0) * self->owners[vertex] / MAX (self->n_playouts, 1);
}

void
survey_find_dead (const Survey *self, const Goban *goban, guint8 *dead)
{
  double holds[N_VERTICES] = { 0 };

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_stone (goban->colors[vertex]))
      holds[goban->heads[vertex]] += survey_get_hold (self, vertex, goban->colors[vertex]);

  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int vertex = goban_vertex (goban, point);

      dead[point] = is_stone (goban->colors[vertex])
                    && holds[goban->heads[vertex]] < DEAD_HOLD * goban_chain (goban, vertex)->size;
    }
}

void
propose_dead (const QpPosition *position, guint8 *dead, GCancellable *cancellable)
{
  QpRandom random = { position->goban.key };
  Survey survey = { 0 };
  Shapes shapes;

  shapes_init (&shapes);
  while (survey.n_playouts < PROPOSAL_PLAYOUTS && !g_cancellable_is_cancelled (cancellable))
    survey_add_playout (&survey, position, &shapes, &random);
  survey_find_dead (&survey, &position->goban, dead);
}
