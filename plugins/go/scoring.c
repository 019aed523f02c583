#include "scoring.h"

#include "count/dead.h"
#include "count/remains.h"

void
find_territory (const Goban *goban, const guint8 *dead, QpSide *territory)
{
  Remains remains;

  remains_init (&remains, goban, dead);
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int owner = remains.owners[goban_vertex (goban, point)];

      territory[point] = owner == EMPTY ? QP_SIDE_NONE : (QpSide) (owner - BLACK);
    }
}

/* Groups that live without two eyes, by sharing liberties. */
void
find_seki (const Goban *goban, const guint8 *dead, guint8 *seki)
{
  g_autoptr (GArray) groups = NULL;
  Remains remains;

  memset (seki, FALSE, (gsize) qp_grid_count (goban->grid));
  remains_init (&remains, goban, dead);
  groups = remains_list_groups (&remains);
  for (guint i = 0; i < groups->len; i++)
    {
      const Group *group = &g_array_index (groups, Group, i);

      for (int n = 0; n < group->room.size && group->n_eyes < 2 && group->shares; n++)
        seki[goban_point (goban, group->room.vertices[n])] = TRUE;
    }
}

static void
count (const QpPosition *position, const guint8 *dead, double points[2], QpSide *territory)
{
  const Goban *goban = &position->goban;
  gboolean by_area = !position->rules.by_territory;
  guint8 seki[MAX_POINTS] = { 0 };

  find_territory (goban, dead, territory);
  if (position->rules.taxes_seki)
    find_seki (goban, dead, seki);

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    points[side] = by_area ? 0 : position->captures[side];
  points[QP_SIDE_SECOND] += position->komi + get_handicap_bonus (position);

  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int color = goban->colors[goban_vertex (goban, point)];

      if (seki[point])
        territory[point] = QP_SIDE_NONE;
      if (territory[point] != QP_SIDE_NONE)
        points[territory[point]]++;
      if (color != EMPTY && by_area && !dead[point])
        points[color - BLACK]++;
      if (color != EMPTY && !by_area && dead[point])
        points[other_color (color) - BLACK]++;
    }
}

static void
toggle_dead (const QpPosition *position, guint8 *dead, QpPoint point)
{
  const Goban *goban = &position->goban;
  int stone = goban_vertex (goban, point);
  guint8 now_dead = !dead[point];

  if (goban->colors[stone] == EMPTY)
    return;

  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    dead[goban_point (goban, stone)] = now_dead;
}

const QpScoring go_scoring = {
  .size = sizeof (QpScoring),
  .propose_dead = propose_dead,
  .toggle_dead = toggle_dead,
  .count = count,
};
