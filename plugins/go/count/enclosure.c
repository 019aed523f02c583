#include "enclosure.h"

#include "ai/ladder.h"
#include "ai/safety.h"

#define FEW_LIBERTIES 2 /* with which a chain can be lost even from a living group */

/* Gathers the stones that their own @trusted spaces join to @stone. Returns their eyes. */
static int
gather_group (const Remains *remains, const guint8 *trusted, int stone, guint8 *seen, Region *group)
{
  const Goban *goban = &remains->goban;
  int color = goban->colors[stone], n_eyes = 0;

  group->vertices[0] = (guint16) stone;
  group->size = 1;
  seen[stone] = TRUE;
  for (int n = 0; n < group->size; n++)
    for (int i = 0; i < 4; i++)
      {
        int next = group->vertices[n] + around[i];

        if (!seen[next]
            && (goban->colors[next] == color
                || (remains->owners[next] == color && trusted[remains->spaces[next]])))
          {
            seen[next] = TRUE;
            group->vertices[group->size++] = (guint16) next;
            n_eyes += remains->eyes[next];
          }
      }
  return n_eyes;
}

void
mark_living (const Goban *goban, const Remains *remains, int stone, gboolean trusts_crowded,
             guint8 *living)
{
  guint8 trusted[N_VERTICES], seen[N_VERTICES] = { 0 };
  int liberties[MAX_POINTS];
  Region group;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    trusted[vertex] = trusts_crowded || !remains->crowded[vertex];
  for (int i = stone != PASS ? list_liberties (goban, stone, liberties, MAX_POINTS) : 0; i > 0; i--)
    trusted[remains->spaces[liberties[i - 1]]] = FALSE;

  memset (living, FALSE, N_VERTICES);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_stone (remains->goban.colors[vertex]) && !seen[vertex]
        && gather_group (remains, trusted, vertex, seen, &group) >= 2)
      for (int n = 0; n < group.size; n++)
        living[group.vertices[n]] = TRUE;
}

typedef struct
{
  Enclosure *enclosure;
  const Goban *goban;
  const Remains *remains;
  Assumptions assumptions;
  guint8 living[N_VERTICES];
  guint8 safe[N_VERTICES];
  guint8 inside[N_VERTICES];
  int n_empty;
} Survey;

static void
take_in (Survey *self, int vertex)
{
  const Goban *goban = self->goban;
  int size = goban->colors[vertex] == EMPTY ? 1 : goban_chain (goban, vertex)->size;

  self->n_empty += goban->colors[vertex] == EMPTY;
  for (; size > 0; size--, vertex = goban->nexts[vertex])
    {
      self->inside[vertex] = TRUE;
      self->enclosure->vertices[self->enclosure->size++] = (guint16) vertex;
    }
}

static gboolean
is_wall (const Survey *self, int stone)
{
  int color = self->goban->colors[stone], liberties[MAX_POINTS];
  int count = list_liberties (self->goban, stone, liberties, MAX_POINTS);

  if (self->safe[stone] == color)
    return TRUE;
  if (self->remains->goban.colors[stone] == color && self->living[stone])
    return count > FEW_LIBERTIES;
  return color == self->assumptions.color && count >= self->assumptions.enough_liberties;
}

/* It takes in a chain's liberty in the territory of a living group, but goes no further there. */
static gboolean
spread (Survey *self)
{
  const Goban *goban = self->goban;

  for (int n = 0; n < self->enclosure->size && self->n_empty <= MAX_ENCLOSED_EMPTY; n++)
    {
      int vertex = self->enclosure->vertices[n];

      for (int i = 0; i < 4 && !(goban->colors[vertex] == EMPTY && self->living[vertex]); i++)
        {
          int next = vertex + around[i], color = goban->colors[next];

          if (!self->inside[next] && (color == EMPTY || (color != WALL && !is_wall (self, next))))
            take_in (self, next);
        }
    }
  return self->n_empty <= MAX_ENCLOSED_EMPTY;
}

static void
cut_off (const Survey *self)
{
  const Goban *goban = self->goban;
  Goban *local = &self->enclosure->goban;
  guint8 stones[MAX_POINTS];

  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int vertex = goban_vertex (goban, point), owner = self->remains->owners[vertex];

      stones[point] = !self->inside[vertex] && self->living[vertex] && owner != EMPTY
                        ? (guint8) owner
                        : goban->colors[vertex];
    }
  goban_init (local, goban->grid, stones);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_stone (local->colors[vertex]) && !self->inside[vertex])
      goban_anchor (local, vertex);
}

gboolean
enclosure_init (Enclosure *self, const Goban *goban, const Remains *remains, int stone,
                Assumptions assumptions)
{
  Survey survey = { self, goban, remains, assumptions };

  mark_living (goban, remains, stone, assumptions.trusts_crowded, survey.living);
  mark_safe_area (goban, BLACK, survey.safe);
  mark_safe_area (goban, WHITE, survey.safe);
  self->size = 0;
  take_in (&survey, stone);
  if (!spread (&survey))
    return FALSE;

  cut_off (&survey);
  return TRUE;
}
