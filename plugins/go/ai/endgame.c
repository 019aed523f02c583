#include "endgame.h"

#include "ownership.h"
#include "scoring.h"
#include "tactics.h"

#define SETTLED_OWNERSHIP 0.6F /* a point held this firmly is not worth a move by either side */

static gboolean
is_safe_to_take (const State *state, int vertex)
{
  return count_liberties_after (&state->goban, vertex, state->color) >= 2
         || would_capture (&state->goban, vertex, state->color);
}

/* Whether anything on or beside @vertex could be lost to @color. */
static gboolean
is_disputed (const Goban *goban, const Ownership *ownership, int vertex, int color)
{
  for (int i = 0; i < 4; i++)
    if (goban->colors[vertex + around[i]] != WALL
        && ownership_get (ownership, vertex + around[i], color) < SETTLED_OWNERSHIP)
      return TRUE;
  return ownership_get (ownership, vertex, color) < SETTLED_OWNERSHIP;
}

/* Open space that only @color's stones border is not yet its territory. */
static gboolean
is_unclaimed (const State *state, const Ownership *ownership, int vertex, int color)
{
  const Goban *goban = &state->goban;

  return count_open_sides (goban, vertex) == 4
         && (ownership_get (ownership, vertex, color) < SETTLED_OWNERSHIP / 2
             || 5 * goban->n_empty > 4 * qp_grid_count (goban->grid));
}

/* As after a large handicap: the board is open, and yet next to none of it looks like the mover's.
 * An invasion then costs nothing, and is the game. */
static gboolean
must_invade (const State *state, const Opinion *opinion)
{
  int n_points = qp_grid_count (state->goban.grid), n_held = 0;

  for (int point = 0; point < n_points; point++)
    n_held += opinion->ownership[point] > 0;
  return 5 * state->goban.n_empty > 3 * n_points && 10 * n_held < n_points;
}

/* The mover's own territory is judged as if it had passed: the network expects it to be defended.
 */
gboolean
classify_moves (Network *network, const State *state, const Opinion *opinion, guint8 *prospects)
{
  const Goban *goban = &state->goban;
  Ownership now = { { 0 } }, after_pass = { { 0 } };
  guint8 dead[MAX_POINTS];
  QpSide territory[MAX_POINTS];
  State passed = *state;
  Opinion second;
  gboolean neutral = FALSE, invades = must_invade (state, opinion);

  state_play (&passed, PASS);
  network_judge (network, &passed, N_SYMMETRIES - 1, &second);
  ownership_add (&now, state, opinion, 1);
  ownership_add (&after_pass, &passed, &second, 1);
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
      else if (!own && invades && count_open_sides (goban, vertex) >= 3)
        prospects[vertex] = POINT_NEUTRAL;
      else if ((!own && goban->ko != PASS)
               || is_disputed (goban, own ? &after_pass : &now, vertex, color_of_side (owner)))
        prospects[vertex] = is_unclaimed (state, &now, vertex, color_of_side (owner))
                              ? POINT_NEUTRAL
                              : POINT_OPTIONAL;
      neutral |= prospects[vertex] == POINT_NEUTRAL;
    }
  return neutral;
}
