#include "inputs.h"

#include "ai/ladder.h"
#include "ai/safety.h"
#include "region.h"

#include <math.h>

/* Where there is a pair, the mover's comes first. Those left out serve KataGo's own way of settling
 * a Japanese game after the passes. */
enum
{
  PLANE_BOARD,
  PLANE_STONE,         /* a pair */
  PLANE_LIBERTIES = 3, /* one, two and three */
  PLANE_KO = 6,
  PLANE_RECENT = 9,
  PLANE_LADDERED = 14, /* now, and on each of the two boards before */
  PLANE_LADDER_MOVE = 17,
  PLANE_AREA, /* a pair */
};

enum
{
  FACT_PASSED, /* for each recent move */
  FACT_KOMI = 5,
  FACT_SUPERKO,
  FACT_POSITIONAL,
  FACT_SUICIDE,
  FACT_BY_TERRITORY,
  FACT_NO_POINTS_IN_SEKI,
  FACT_PASS_ENDS = 14,
  FACT_PARITY = 18
};

static void
mark_chain (const Goban *goban, int stone, int plane, guint32 *bits)
{
  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    bits[stone] |= 1U << plane;
}

/* The moves that catch a chain of @prey are marked too. */
static void
mark_ladders (const Goban *goban, int plane, int prey, guint32 *bits)
{
  for (int stone = 0; stone < N_VERTICES; stone++)
    if (is_stone (goban->colors[stone]) && goban->heads[stone] == stone)
      {
        int liberties[3], count = list_liberties (goban, stone, liberties, 3);

        if (count == 1 && ladder_is_hopeless (goban, stone))
          mark_chain (goban, stone, plane, bits);
        for (int i = 0; i < 2 && count == 2; i++)
          if (ladder_works (goban, stone, liberties[i]))
            {
              mark_chain (goban, stone, plane, bits);
              bits[liberties[i]] |= (guint32) (goban->colors[stone] == prey) << PLANE_LADDER_MOVE;
            }
      }
}

/* Where the game is shorter than @ago, its first board stands in. */
static void
mark_earlier_ladders (const State *state, int ago, guint32 *bits)
{
  int slot = (state->past.length - MIN (ago, state->past.length)) % 2;
  guint8 stones[MAX_POINTS];
  Goban goban = state->goban;

  if (state->past.length > 0)
    {
      for (QpPoint point = 0; point < qp_grid_count (goban.grid); point++)
        stones[point] = state->past.colors[slot][goban_vertex (&goban, point)];
      goban_init (&goban, goban.grid, stones);
      goban.ko = state->past.ko[slot];
    }
  mark_ladders (&goban, PLANE_LADDERED + ago, EMPTY, bits);
}

/* What cannot be taken; and otherwise stones, and spaces that one colour surrounds. */
static void
mark_area (const State *state, guint32 *bits)
{
  const Goban *goban = &state->goban;
  guint8 owners[N_VERTICES] = { 0 }, seen[N_VERTICES] = { 0 };
  Region space;

  mark_safe_area (goban, BLACK, owners);
  mark_safe_area (goban, WHITE, owners);
  for (int i = 0; i < goban->n_empty; i++)
    if (!seen[goban->empties[i]] && owners[goban->empties[i]] == EMPTY)
      {
        int borders;

        flood (goban, goban->empties[i], 1 << EMPTY, seen, &space);
        borders = (space.borders >> BLACK & 1) * BLACK + (space.borders >> WHITE & 1) * WHITE;
        for (int n = 0; n < space.size && is_stone (borders); n++)
          owners[space.vertices[n]] = (guint8) borders;
      }

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    {
      int owner = owners[vertex] != EMPTY ? owners[vertex] : goban->colors[vertex];

      if (is_stone (owner))
        bits[vertex] |= 1U << (PLANE_AREA + (owner != state->color));
    }
}

/* By area, only every other point of komi changes a result. This rises through those that draw. */
static float
get_parity (float komi, int n_points)
{
  float odd = (float) (n_points % 2), over = komi - (floorf ((komi - odd) / 2) * 2 + odd);

  return over < 0.5F ? over : over < 1.5F ? 1 - over : over - 2;
}

static void
fill_facts (const State *state, float *facts)
{
  const Stakes *stakes = &state->stakes;
  int n_points = qp_grid_count (state->goban.grid);
  float most = (float) n_points + 20;
  float komi = CLAMP (state->color == WHITE ? stakes->komi : -stakes->komi, -most, most);

  memset (facts, 0, KATA_N_FACTS * sizeof *facts);
  for (int i = 0; i < MIN (N_RECENT, state->past.length); i++)
    facts[FACT_PASSED + i] = (float) (state->recent[i] == PASS);
  facts[FACT_PASS_ENDS] = facts[FACT_PASSED];
  facts[FACT_KOMI] = komi / 20;
  facts[FACT_SUPERKO] = (float) stakes->superko;
  facts[FACT_POSITIONAL] = !stakes->superko ? 0 : stakes->situational ? -0.5F : 0.5F;
  facts[FACT_SUICIDE] = (float) stakes->suicide;
  facts[FACT_BY_TERRITORY] = facts[FACT_NO_POINTS_IN_SEKI] = (float) stakes->by_territory;
  facts[FACT_PARITY] = stakes->by_territory ? 0 : get_parity (komi, n_points);
}

void
kata_fill_inputs (const State *state, guint32 *planes, float *facts)
{
  const Goban *goban = &state->goban;
  guint32 bits[N_VERTICES] = { 0 };

  for (int stone = 0; stone < N_VERTICES; stone++)
    if (is_stone (goban->colors[stone]) && goban->heads[stone] == stone)
      {
        int liberties[4], count = list_liberties (goban, stone, liberties, 4);

        mark_chain (goban, stone, PLANE_STONE + (goban->colors[stone] != state->color), bits);
        if (count > 0 && count < 4)
          mark_chain (goban, stone, PLANE_LIBERTIES + count - 1, bits);
      }
  bits[goban->ko] |= 1U << PLANE_KO;
  for (int i = 0; i < N_RECENT; i++)
    bits[state->recent[i]] |= 1U << (PLANE_RECENT + i);

  mark_ladders (goban, PLANE_LADDERED, other_color (state->color), bits);
  mark_earlier_ladders (state, 1, bits);
  mark_earlier_ladders (state, 2, bits);
  if (!state->stakes.by_territory)
    mark_area (state, bits);

  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    planes[point] = bits[goban_vertex (goban, point)] | 1U << PLANE_BOARD;
  fill_facts (state, facts);
}
