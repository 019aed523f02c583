#include "scoring.h"

#include "ai/dead.h"
#include "ai/tactics.h"
#include "region.h"

void
lift_dead (const Goban *goban, const guint8 *dead, Goban *living)
{
  guint8 stones[MAX_POINTS];

  goban_get_stones (goban, stones);
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    if (dead[point])
      stones[point] = EMPTY;
  goban_init (living, goban->grid, stones);
}

static QpSide
get_owner (const Region *region)
{
  int colors = region->borders & ~(1 << WALL);

  if (colors == 1 << BLACK)
    return QP_SIDE_FIRST;
  return colors == 1 << WHITE ? QP_SIDE_SECOND : QP_SIDE_NONE;
}

void
find_territory (const Goban *goban, const guint8 *dead, QpSide *territory)
{
  guint8 seen[N_VERTICES] = { 0 };
  Goban living;
  Region region;

  lift_dead (goban, dead, &living);
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    territory[point] = QP_SIDE_NONE;

  for (int i = 0; i < living.n_empty; i++)
    if (!seen[living.empties[i]])
      {
        flood (&living, living.empties[i], 1 << EMPTY, seen, &region);
        for (int n = 0; n < region.size; n++)
          territory[goban_point (goban, region.vertices[n])] = get_owner (&region);
      }
}

/* Fills one neutral point that either side can take without putting itself in atari. */
static gboolean
fill_neutral_point (Goban *goban, const QpSide *territory)
{
  for (int i = 0; i < goban->n_empty; i++)
    {
      int vertex = goban->empties[i];

      for (int color = BLACK;
           color <= WHITE && territory[goban_point (goban, vertex)] == QP_SIDE_NONE; color++)
        if (!would_capture (goban, vertex, color)
            && count_liberties_after (goban, vertex, color) >= 2)
          {
            goban_play (goban, vertex, color);
            return TRUE;
          }
    }
  return FALSE;
}

/* A group is in seki if it touches a neutral point that neither side can fill. */
void
find_seki (const Goban *goban, const guint8 *dead, guint8 *seki)
{
  QpSide territory[MAX_POINTS];
  Goban filled;

  memset (seki, FALSE, (gsize) qp_grid_count (goban->grid));
  find_territory (goban, dead, territory);
  lift_dead (goban, dead, &filled);
  while (fill_neutral_point (&filled, territory))
    continue;

  for (int i = 0; i < filled.n_empty; i++)
    {
      int shared = filled.empties[i];

      for (int color = BLACK;
           color <= WHITE && territory[goban_point (goban, shared)] == QP_SIDE_NONE; color++)
        {
          guint8 seen[N_VERTICES] = { 0 };
          Region group;
          int n_eye_points = 0;

          flood (&filled, shared, 1 << EMPTY | 1 << color, seen, &group);
          for (int n = 0; n < group.size; n++)
            n_eye_points += territory[goban_point (goban, group.vertices[n])] != QP_SIDE_NONE;

          /* With more room than this the group lives by itself, and the point is only awkward. */
          for (int n = 0; n < group.size && n_eye_points <= 2; n++)
            seki[goban_point (goban, group.vertices[n])] = TRUE;
        }
    }
}

gboolean
is_by_territory (const QpPosition *position)
{
  return position->rules.by_territory;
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
