#include "goal.h"

#include "chase.h"
#include "life-and-death.h"

#include <glib/gi18n-lib.h>

enum
{
  MAX_NODES = 400000,
  PATIENCE = 3
};

const QpChoice goal_tasks[] = {
  [TASK_CAPTURE] = { "capture", N_ ("Capture the marked stones") },
  [TASK_SAVE] = { "save", N_ ("Save the marked stones") },
  [TASK_KILL] = { "kill", N_ ("Kill the marked group") },
  [TASK_LIVE] = { "live", N_ ("Make the marked group live") },
  [TASK_KILL_BY_KO] = { "kill-by-ko", N_ ("Attack the marked group: a ko will do") },
  [TASK_LIVE_BY_KO] = { "live-by-ko", N_ ("Defend the marked group: a ko will do") },
  { NULL },
};

void
goal_set_task (Goal *self, Task task, int solver)
{
  gboolean defends = task == TASK_SAVE || task == TASK_LIVE || task == TASK_LIVE_BY_KO;

  *self = (Goal){
    .solver = solver,
    .victim = defends ? solver : other_color (solver),
    .ko_will_do = task == TASK_KILL_BY_KO || task == TASK_LIVE_BY_KO,
    .max_nodes = MAX_NODES,
    .patience = PATIENCE,
  };
}

/* Returns whether there are any. */
static gboolean
read_vertices (const Goban *goban, const QpProps *root, const char *id, guint8 *vertices)
{
  guint8 cells[MAX_POINTS] = { 0 };
  gboolean any = FALSE;

  qp_grid_read_points (goban->grid, root, id, cells, TRUE, NULL);
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    any |= vertices[goban_vertex (goban, point)] = cells[point];
  return any;
}

gboolean
goal_init (Goal *self, const Goban *goban, const QpProps *root, int solver)
{
  Task task = TASK_CAPTURE;

  for (int i = 0; goal_tasks[i].id != NULL; i++)
    if (g_strcmp0 (qp_props_get (root, "QP"), goal_tasks[i].id) == 0)
      task = (Task) i;
  goal_set_task (self, task, solver);
  self->ko_will_do |= g_strcmp0 (qp_props_get (root, "QTH"), "ko") == 0;
  self->enclosed = read_vertices (goban, root, "QA", self->area);
  return read_vertices (goban, root, "QS", self->at_stake);
}

Verdict
goal_read (const Goal *self, const Goban *goban, int color, int *vertex)
{
  g_autoptr (LifeReader) reader = self->enclosed ? life_reader_new (self, goban, color) : NULL;
  Verdict verdict = !self->enclosed  ? chase_read (self, goban, color, NULL)
                    : reader != NULL ? life_reader_judge (reader, NO_MOVE)
                                     : VERDICT_UNKNOWN;

  if (vertex != NULL)
    *vertex = verdict == VERDICT_UNKNOWN ? NO_MOVE
              : self->enclosed           ? life_reader_choose (reader)
                                         : chase_choose (self, goban, color, verdict);
  return verdict;
}
