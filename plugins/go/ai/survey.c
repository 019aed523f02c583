#include "survey.h"

#include "playout.h"
#include "scoring.h"
#include "tactics.h"

#define SETTLED_HOLD 0.6F  /* a point held this firmly is not worth a move by either side */
#define DEAD_HOLD (-0.25F) /* stones in seki lie near 0 */
#define N_PLAYOUTS 400
#define PLAYOUT_SHARE 0.85F

/* Black's share of each vertex, from 1 to -1. */
typedef struct
{
  float of[N_VERTICES];
} Holds;

static void
add_holds (Holds *holds, const State *state, const Opinion *opinion, float weight)
{
  for (QpPoint point = 0; point < qp_grid_count (state->goban.grid); point++)
    holds->of[goban_vertex (&state->goban, point)] +=
      (state->color == BLACK ? weight : -weight) * opinion->ownership[point];
}

static float
get_hold (const Holds *holds, int vertex, int color)
{
  return color == BLACK ? holds->of[vertex] : -holds->of[vertex];
}

static float
get_chain_hold (const Holds *holds, const Goban *goban, int stone)
{
  int size = goban_chain (goban, stone)->size;
  float sum = 0;

  for (int n = 0; n < size; n++, stone = goban->nexts[stone])
    sum += get_hold (holds, stone, goban->colors[stone]);
  return sum / (float) size;
}

static void
find_dead (const Holds *holds, const Goban *goban, guint8 *dead)
{
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int vertex = goban_vertex (goban, point);

      dead[point] =
        is_stone (goban->colors[vertex]) && get_chain_hold (holds, goban, vertex) < DEAD_HOLD;
    }
}

static gboolean
is_safe_to_take (const State *state, int vertex)
{
  return count_liberties_after (&state->goban, vertex, state->color) >= 2
         || would_capture (&state->goban, vertex, state->color);
}

/* Whether anything on or beside @vertex could be lost to @color. */
static gboolean
is_disputed (const Goban *goban, const Holds *holds, int vertex, int color)
{
  for (int i = 0; i < 4; i++)
    if (goban->colors[vertex + around[i]] != WALL
        && get_hold (holds, vertex + around[i], color) < SETTLED_HOLD)
      return TRUE;
  return get_hold (holds, vertex, color) < SETTLED_HOLD;
}

/* Open space that only @color's stones border is not yet its territory. */
static gboolean
is_unclaimed (const State *state, const Holds *holds, int vertex, int color)
{
  const Goban *goban = &state->goban;

  return count_open_sides (goban, vertex) == 4
         && (get_hold (holds, vertex, color) < SETTLED_HOLD / 2
             || 5 * goban->n_empty > 4 * qp_grid_count (goban->grid));
}

/* The mover's own territory is judged as if it had passed: the network expects it to be defended.
 */
gboolean
survey_moves (Network *network, const State *state, const Opinion *opinion, guint8 *prospects)
{
  const Goban *goban = &state->goban;
  Holds now = { { 0 } }, after_pass = { { 0 } };
  guint8 dead[MAX_POINTS];
  QpSide territory[MAX_POINTS];
  State passed = *state;
  Opinion second;
  gboolean neutral = FALSE;

  state_play (&passed, PASS);
  network_judge (network, &passed, N_SYMMETRIES - 1, &second);
  add_holds (&now, state, opinion, 1);
  add_holds (&after_pass, &passed, &second, 1);
  find_dead (&now, goban, dead);
  find_territory (goban, dead, territory);

  memset (prospects, POINT_CLOSED, N_VERTICES);
  for (int i = 0; i < goban->n_empty; i++)
    {
      int vertex = goban->empties[i];
      QpSide owner = territory[goban_point (goban, vertex)];
      gboolean own = owner != QP_SIDE_NONE && color_of_side (owner) == state->color;

      if (!goban_is_legal (goban, vertex, state->color) || is_own_eye (goban, vertex, state->color))
        continue;
      if (owner == QP_SIDE_NONE)
        prospects[vertex] = is_safe_to_take (state, vertex) ? POINT_NEUTRAL : POINT_OPTIONAL;
      else if ((!own && goban->ko != PASS)
               || is_disputed (goban, own ? &after_pass : &now, vertex, color_of_side (owner)))
        prospects[vertex] = is_unclaimed (state, &now, vertex, color_of_side (owner))
                              ? POINT_NEUTRAL
                              : POINT_OPTIONAL;
      neutral |= prospects[vertex] == POINT_NEUTRAL;
    }
  return neutral;
}

/* Once both have passed, it should not matter whose turn it is. */
static void
start_trial (const QpPosition *position, int trial, State *state)
{
  position_get_state (position, state);
  memset (state->recent, PASS, sizeof state->recent);
  if (state->color != BLACK + trial % 2)
    state_play (state, PASS);
}

void
propose_dead (const QpPosition *position, guint8 *dead, GCancellable *cancellable)
{
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  QpRandom random = { position->goban.key };
  Holds holds = { { 0 } };
  Opinion opinion;
  State state;

  for (int trial = 0; trial < N_SYMMETRIES; trial++)
    {
      start_trial (position, trial, &state);
      network_judge (network, &state, trial ^ (trial >> 2), &opinion);
      add_holds (&holds, &state, &opinion, (1 - PLAYOUT_SHARE) / N_SYMMETRIES);
    }
  for (int trial = 0; trial < N_PLAYOUTS && !g_cancellable_is_cancelled (cancellable); trial++)
    {
      start_trial (position, trial, &state);
      playout_finish (&state, &random);
      for (QpPoint point = 0; point < qp_grid_count (state.goban.grid); point++)
        holds.of[goban_vertex (&state.goban, point)] +=
          PLAYOUT_SHARE / N_PLAYOUTS
          * (float) playout_get_owner (&state, goban_vertex (&state.goban, point));
    }
  find_dead (&holds, &position->goban, dead);
}
