#include "network.h"

#include "built-in.h"
#include "katago/inputs.h"
#include "katago/run.h"
#include "planes.h"

#define WEIGHTS_PER_COST 1500000

struct Network
{
  QpCpuLevel level;
  NetworkSize size;
  KataModel *model; /* or NULL */
  Workspace space;
};

Network *
network_new_full (QpCpuLevel level, NetworkSize size, KataModel *model)
{
  Network *self = g_new0 (Network, 1);

  self->level = level;
  self->size = size;
  self->model = model != NULL ? kata_model_ref (model) : NULL;
  workspace_init (&self->space, level, model != NULL ? model->widest : built_in_get_width (size));
  return self;
}

Network *
network_new (QpCpuLevel level)
{
  return network_new_full (level, NETWORK_SMALL, NULL);
}

Network *
network_copy (const Network *self)
{
  return network_new_full (self->level, self->size, self->model);
}

void
network_free (Network *self)
{
  g_clear_pointer (&self->model, kata_model_unref);
  workspace_clear (&self->space);
  g_free (self);
}

gboolean
network_is (const Network *self, NetworkSize size, const KataModel *model)
{
  return self->size == size && self->model == model;
}

guint64
network_get_cost (const Network *self)
{
  if (self->model != NULL)
    return 1 + self->model->n_weights / WEIGHTS_PER_COST;
  return self->size == NETWORK_LARGE ? 2 : 1;
}

void
network_judge (Network *self, const State *state, int symmetry, Opinion *opinion)
{
  QpGrid grid = state->goban.grid;
  int n_points = qp_grid_count (grid);
  guint32 planes[MAX_POINTS], turned[MAX_POINTS] = { 0 };
  float facts[KATA_N_FACTS];
  int places[MAX_POINTS];
  Opinion seen;

  if (self->model != NULL)
    kata_fill_inputs (state, planes, facts);
  else
    fill_planes (state, planes);
  for (int point = 0; point < n_points; point++)
    {
      int column = symmetry & 1 ? grid.columns - 1 - point % grid.columns : point % grid.columns;
      int row = symmetry & 2 ? grid.rows - 1 - point / grid.columns : point / grid.columns;

      places[point] = symmetry & 4 ? column * grid.rows + row : row * grid.columns + column;
      turned[places[point]] = planes[point];
    }

  self->space.grid = symmetry & 4 ? (QpGrid){ grid.rows, grid.columns } : grid;
  if (self->model != NULL)
    kata_run (self->model, &self->space, turned, facts, &seen);
  else
    built_in_run (self->size, &self->space, turned, built_in_get_komi (state), &seen);

  *opinion = seen;
  for (int point = 0; point < n_points; point++)
    {
      opinion->policy[point] = seen.policy[places[point]];
      opinion->ownership[point] = seen.ownership[places[point]];
    }
}

Image
network_get_trunk (const Network *self)
{
  int width = self->model != NULL ? self->model->stem.n_outputs : built_in_get_width (self->size);

  return workspace_view (&self->space, self->space.images[0], width, self->model == NULL);
}
