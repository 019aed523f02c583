#include "dead.h"

#include "ownership.h"
#include "playout.h"
#include "region.h"
#include "scoring.h"

#define N_PLAYOUTS 400
#define PLAYOUT_SHARE 0.85F
#define FIRM_HOLD 0.5F     /* stones that are held so have found some way to live */
#define LOST_HOLD (-0.05F) /* room that is held no better is more the other side's */

enum
{
  MAX_SEKI_POINTS = 4, /* neutral ones */
  BIG_EYE = 7          /* points, which nothing placed inside can kill */
};

/* Stones of one colour that are not yet thought dead, with all the room that they can reach. */
typedef struct
{
  Region room;
  int color;
  int n_eyes;
  int n_neutral;
  float stones_hold; /* the means */
  float room_hold;
} Group;

/* The board without the dead. */
typedef struct
{
  Goban goban;
  QpSide territory[MAX_POINTS];
  gboolean lives[N_VERTICES]; /* of a stone: whether its group has two eyes */
} Remains;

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

/* A space with a vital point is two eyes if its owner mostly keeps it. */
static int
count_eyes (const Goban *goban, const Ownership *ownership, const Region *space, int color)
{
  float hold = 0;

  for (int n = 0; n < space->size; n++)
    hold += ownership_get (ownership, space->vertices[n], color);
  if (space->size == 1)
    return !is_false_eye (goban, space->vertices[0], color);
  return 1 + (space->size >= BIG_EYE || (space->size > 2 && hold > 0));
}

static void
find_group (const Remains *remains, const Ownership *ownership, int stone, guint8 *seen,
            Group *group)
{
  const Goban *goban = &remains->goban;
  int color = goban->colors[stone], n_stones = 0;
  guint8 counted[N_VERTICES] = { 0 };
  Region space;

  *group = (Group){ .color = color };
  flood (goban, stone, 1 << EMPTY | 1 << color, seen, &group->room);
  for (int n = 0; n < group->room.size; n++)
    {
      int vertex = group->room.vertices[n];

      group->room_hold += ownership_get (ownership, vertex, color) / (float) group->room.size;
      if (goban->colors[vertex] == color)
        {
          group->stones_hold += ownership_get (ownership, vertex, color);
          n_stones++;
        }
      else if (remains->territory[goban_point (goban, vertex)] == QP_SIDE_NONE)
        group->n_neutral++;
      else if (!counted[vertex])
        {
          flood (goban, vertex, 1 << EMPTY, counted, &space);
          group->n_eyes += count_eyes (goban, ownership, &space, color);
        }
    }
  group->stones_hold /= (float) n_stones;
}

static GArray *
list_groups (Remains *remains, const Ownership *ownership)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (Group));
  guint8 seen[WALL][N_VERTICES] = { { 0 } };
  Group group;

  for (int stone = 0; stone < N_VERTICES; stone++)
    if (is_stone (remains->goban.colors[stone]) && !seen[remains->goban.colors[stone]][stone])
      {
        find_group (remains, ownership, stone, seen[remains->goban.colors[stone]], &group);
        for (int n = 0; n < group.room.size; n++)
          remains->lives[group.room.vertices[n]] = group.n_eyes >= 2;
        g_array_append_val (groups, group);
      }
  return groups;
}

/* Not while the game is still open, nor in a seki: a few points shared with another such group. */
static gboolean
is_doomed (const Remains *remains, const Group *group)
{
  const Goban *goban = &remains->goban;
  gboolean besieged = FALSE, shares = FALSE;

  for (int n = 0; n < group->room.size; n++)
    for (int i = 0; i < 4; i++)
      {
        int vertex = group->room.vertices[n], next = vertex + around[i];

        if (goban->colors[next] == other_color (group->color))
          {
            besieged |= remains->lives[next];
            shares |= !remains->lives[next] && goban->colors[vertex] == EMPTY;
          }
      }
  return group->n_eyes < 2 && group->stones_hold < FIRM_HOLD && group->room_hold < LOST_HOLD
         && besieged && 3 * group->room.size <= 2 * qp_grid_count (goban->grid)
         && !(shares && group->n_neutral <= MAX_SEKI_POINTS);
}

/* Where a large group has no eyes but much room, playouts often let it live, and the network cannot
 * see all of it. Yet the players have stopped, and a group that lived would have had its borders
 * closed. Returns whether it marked one. */
static gboolean
bury_weakest (const Ownership *ownership, const Goban *goban, guint8 *dead)
{
  g_autoptr (GArray) groups = NULL;
  const Group *weakest = NULL;
  Remains remains;

  lift_dead (goban, dead, &remains.goban);
  find_territory (goban, dead, remains.territory);
  groups = list_groups (&remains, ownership);
  for (guint i = 0; i < groups->len; i++)
    {
      const Group *group = &g_array_index (groups, Group, i);

      if (is_doomed (&remains, group) && (weakest == NULL || group->room_hold < weakest->room_hold))
        weakest = group;
    }

  for (int n = 0; weakest != NULL && n < weakest->room.size; n++)
    if (goban->colors[weakest->room.vertices[n]] == weakest->color)
      dead[goban_point (goban, weakest->room.vertices[n])] = TRUE;
  return weakest != NULL;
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
  Ownership ownership = { { 0 } };
  Opinion opinion;
  State state;

  for (int trial = 0; trial < N_SYMMETRIES; trial++)
    {
      start_trial (position, trial, &state);
      network_judge (network, &state, trial ^ (trial >> 2), &opinion);
      ownership_add (&ownership, &state, &opinion, (1 - PLAYOUT_SHARE) / N_SYMMETRIES);
    }
  for (int trial = 0; trial < N_PLAYOUTS && !g_cancellable_is_cancelled (cancellable); trial++)
    {
      start_trial (position, trial, &state);
      playout_finish (&state, &random);
      for (QpPoint point = 0; point < qp_grid_count (state.goban.grid); point++)
        ownership.of[goban_vertex (&state.goban, point)] +=
          PLAYOUT_SHARE / N_PLAYOUTS
          * (float) playout_get_owner (&state, goban_vertex (&state.goban, point));
    }
  find_dead (&ownership, &position->goban, dead);
  while (bury_weakest (&ownership, &position->goban, dead))
    continue;
}
