#include "remains.h"

#include "ai/tactics.h"

enum
{
  BIG_EYE = 7, /* points, which nothing placed inside can kill */
  LITTLE_ROOM = 8
};

/* Whether the stones around @vertex are joined by nothing else. */
static gboolean
is_false_eye (const Goban *goban, int vertex, int color)
{
  guint8 seen[N_VERTICES] = { 0 };
  int n_parts = 0;
  Region part;

  seen[vertex] = TRUE;
  for (int i = 0; i < 4; i++)
    if (goban->colors[vertex + around[i]] == color && !seen[vertex + around[i]])
      {
        flood (goban, vertex + around[i], 1 << EMPTY | 1 << color, seen, &part);
        n_parts++;
      }
  return n_parts > 1;
}

/* A small space is two eyes if its owner can still divide it: not a square of four, nor one with
 * a stone on the point that touches the most of it. */
static int
count_eyes (const Remains *self, const Goban *whole, const Region *space, int color)
{
  int most_open = 0, least_open = 4;
  gboolean is_vital_taken = FALSE;

  if (space->size == 1)
    return !is_false_eye (&self->goban, space->vertices[0], color);
  if (space->size == 2 || space->size >= BIG_EYE)
    return space->size == 2 ? 1 : 2;

  for (int n = 0; n < space->size; n++)
    {
      int open = count_open_sides (&self->goban, space->vertices[n]);
      gboolean is_taken = whole->colors[space->vertices[n]] != EMPTY;

      if (open >= most_open)
        is_vital_taken = is_taken && (open > most_open || is_vital_taken);
      most_open = MAX (most_open, open);
      least_open = MIN (least_open, open);
    }
  return is_vital_taken || (space->size == 4 && least_open == 2) ? 1 : 2;
}

static void
add_space (Remains *self, const Goban *whole, const Region *space)
{
  int colors = space->borders & ~(1 << WALL), first = space->vertices[0], n_empty = 0;
  int owner = colors == 1 << BLACK ? BLACK : colors == 1 << WHITE ? WHITE : EMPTY;

  for (int n = 0; n < space->size; n++)
    {
      self->owners[space->vertices[n]] = (guint8) owner;
      self->spaces[space->vertices[n]] = (guint16) first;
      n_empty += whole->colors[space->vertices[n]] == EMPTY;
    }
  self->eyes[first] = (guint8) (owner != EMPTY ? count_eyes (self, whole, space, owner) : 0);
  self->crowded[first] = n_empty < space->size && n_empty <= LITTLE_ROOM;
}

void
remains_init (Remains *self, const Goban *goban, const guint8 *dead)
{
  guint8 stones[MAX_POINTS], seen[N_VERTICES] = { 0 };
  Region space;

  memset (self, 0, sizeof *self);
  goban_get_stones (goban, stones);
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    if (dead[point])
      stones[point] = EMPTY;
  goban_init (&self->goban, goban->grid, stones);

  for (int i = 0; i < self->goban.n_empty; i++)
    if (!seen[self->goban.empties[i]])
      {
        flood (&self->goban, self->goban.empties[i], 1 << EMPTY, seen, &space);
        add_space (self, goban, &space);
      }
}

static void
find_group (const Remains *self, int stone, guint8 *seen, Group *group)
{
  const Goban *goban = &self->goban;

  *group = (Group){ .color = goban->colors[stone] };
  flood (goban, stone, 1 << EMPTY | 1 << group->color, seen, &group->room);
  for (int n = 0; n < group->room.size; n++)
    {
      int vertex = group->room.vertices[n];

      group->n_eyes += self->eyes[vertex];
      group->n_neutral += goban->colors[vertex] == EMPTY && self->owners[vertex] == EMPTY;
    }
}

static void
find_neighbours (const Goban *goban, const guint8 *lives, Group *group)
{
  for (int n = 0; n < group->room.size; n++)
    for (int i = 0; i < 4; i++)
      {
        int vertex = group->room.vertices[n], next = vertex + around[i];

        if (goban->colors[next] == other_color (group->color))
          {
            group->is_besieged |= lives[next];
            group->shares |= !lives[next] && goban->colors[vertex] == EMPTY;
          }
      }
}

GArray *
remains_list_groups (const Remains *self)
{
  const Goban *goban = &self->goban;
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (Group));
  guint8 seen[WALL][N_VERTICES] = { { 0 } }, lives[N_VERTICES] = { 0 };
  Group group;

  for (int stone = 0; stone < N_VERTICES; stone++)
    if (is_stone (goban->colors[stone]) && !seen[goban->colors[stone]][stone])
      {
        find_group (self, stone, seen[goban->colors[stone]], &group);
        for (int n = 0; n < group.room.size; n++)
          lives[group.room.vertices[n]] = group.n_eyes >= 2;
        g_array_append_val (groups, group);
      }
  for (guint i = 0; i < groups->len; i++)
    find_neighbours (goban, lives, &g_array_index (groups, Group, i));
  return groups;
}
