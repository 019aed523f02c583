#include "life-and-death.h"

#include "ai/ladder.h"
#include "solver/proof.h"

enum
{
  WALL_LIBERTIES = 2, /* outside the area, with fewer of which a chain is in play */
  MAX_TABLE_SIZE = 1 << 16,
  GLANCE_NODES = 2048, /* a proof that takes more counts as that long */
};

struct LifeReader
{
  const Goal *goal;
  Arena arena;
  Layout start;
  Prover *prover;
  Role solver;
  Role ko_master; /* who has the threats */
};

static gboolean
is_inside (const guint8 *places, int vertex)
{
  return places[vertex] != PLACE_WALL;
}

static void
open_place (guint8 *places, int vertex)
{
  places[vertex] = MAX (places[vertex], PLACE_OPEN);
}

/* Moves on and beyond the border draw more into the fight: any of the defender's chains there, and
 * those of the wall that are short of liberties. */
static void
open_chain (const Goal *goal, const Goban *goban, int stone, guint8 *places)
{
  int liberties[MAX_POINTS], count = list_liberties (goban, stone, liberties, MAX_POINTS);
  int n_outer = 0;

  for (int i = 0; i < count; i++)
    n_outer += !goal->area[liberties[i]];
  if (goban->colors[stone] != goal->victim && n_outer >= WALL_LIBERTIES)
    return;

  for (int i = 0; i < count; i++)
    open_place (places, liberties[i]);
  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    open_place (places, stone);
}

static void
find_places (const Goal *goal, const Goban *goban, guint8 *places)
{
  guint8 seen[N_VERTICES] = { 0 }; /* by chain */

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    places[vertex] = goal->at_stake[vertex] ? PLACE_TARGET
                     : goal->area[vertex]   ? PLACE_OPEN
                                            : PLACE_WALL;
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    for (int i = 0; i < 4 && goal->area[vertex]; i++)
      {
        int stone = vertex + around[i];

        if (goban->colors[vertex] == goal->victim && goban->colors[stone] == EMPTY)
          open_place (places, stone);
        if (is_stone (goban->colors[stone]) && !goal->area[stone] && !seen[goban->heads[stone]])
          {
            seen[goban->heads[stone]] = TRUE;
            open_chain (goal, goban, stone, places);
          }
      }
}

/* Where the wall stops short of the edge, the defender may crawl only as far as the area reaches.
 */
static void
bar_exits (Arena *arena, const Goban *goban, const guint8 *places)
{
  for (int cell = 0; cell < N_CELLS; cell++)
    for (int i = 0, vertex = arena->vertices[cell]; i < 4 && vertex != PASS; i++)
      if (goban->colors[vertex + around[i]] == EMPTY && !is_inside (places, vertex + around[i]))
        arena->barred |= bits_of (cell);
}

static gboolean
exceeds (guint64 nodes, gpointer limit)
{
  return nodes > GPOINTER_TO_UINT (limit);
}

static Prover *
create_prover (const Arena *arena, guint max_nodes)
{
  return prover_new (arena, (Guide){ NULL, exceeds, GUINT_TO_POINTER (max_nodes) },
                     MIN (1U << g_bit_storage (max_nodes), MAX_TABLE_SIZE));
}

LifeReader *
life_reader_new (const Goal *goal, const Goban *goban, int color)
{
  g_autofree LifeReader *self = g_new (LifeReader, 1);
  guint8 places[N_VERTICES];

  find_places (goal, goban, places);
  if (!arena_init (&self->arena, goban, places, goal->victim))
    return NULL;

  bar_exits (&self->arena, goban, places);
  arena_get_layout (&self->arena, goban, color, &self->start);
  self->goal = goal;
  self->prover = create_prover (&self->arena, (guint) goal->max_nodes);
  self->solver = goal->solver == goal->victim ? DEFENDER : ATTACKER;
  self->ko_master = goal->ko_will_do ? self->solver : !self->solver;
  return g_steal_pointer (&self);
}

void
life_reader_free (LifeReader *self)
{
  prover_free (self->prover);
  g_free (self);
}

static Role
run_prover (Prover *prover, Layout layout, Role ko_master, Role pressed)
{
  layout.threats = ko_master == ATTACKER ? MOST_THREATS : -MOST_THREATS;
  return prover_run (prover, &layout, pressed);
}

static Role
find_winner (LifeReader *self, Layout layout, Role ko_master)
{
  return run_prover (self->prover, layout, ko_master, ATTACKER);
}

/* Plays @cell from the start. Returns whether that is legal. */
static gboolean
try_cell (const LifeReader *self, int cell, Layout *after)
{
  const Layout *start = &self->start;

  *after = *start;
  return (cell == CELL_PASS
          || bits_any (bits_of (cell) & self->arena.open & ~(start->stones[0] | start->stones[1])))
         && arena_play (&self->arena, after, cell);
}

Verdict
life_reader_judge (LifeReader *self, int vertex)
{
  Layout layout = self->start;
  Role winner;

  if (vertex != NO_MOVE && !try_cell (self, arena_find_cell (&self->arena, vertex), &layout))
    try_cell (self, CELL_PASS, &layout);
  winner = find_winner (self, layout, self->ko_master);
  return winner == UNDECIDED      ? VERDICT_UNKNOWN
         : winner == self->solver ? VERDICT_SUCCESS
                                  : VERDICT_FAILURE;
}

static gboolean
is_seki (LifeReader *self, Layout layout)
{
  return find_winner (self, layout, self->ko_master) == DEFENDER
         && run_prover (self->prover, layout, DEFENDER, DEFENDER) == ATTACKER;
}

gboolean
life_reader_is_seki (LifeReader *self)
{
  return is_seki (self, self->start);
}

static gboolean
is_ko (LifeReader *self, Layout layout)
{
  return find_winner (self, layout, ATTACKER) != find_winner (self, layout, DEFENDER);
}

/* How hard it is to see who wins, for one who has read nothing else. */
static int
measure_proof (const LifeReader *self, Layout layout)
{
  g_autoptr (Prover) prover = create_prover (&self->arena, GLANCE_NODES - 1);

  run_prover (prover, layout, self->ko_master, ATTACKER);
  return (int) prover_count_nodes (prover);
}

/* The winner does without a ko if it can. An opponent that could pass still takes what it is given.
 */
static int
choose_win (LifeReader *self)
{
  Role role = self->start.turn;
  Role ko_master = find_winner (self, self->start, !role) == role ? !role : self->ko_master;
  int chosen = CELL_PASS, least = G_MAXINT;
  gboolean can_pass;
  Layout after;

  try_cell (self, CELL_PASS, &after);
  can_pass = find_winner (self, after, ko_master) == role;
  if (can_pass && role == self->solver)
    return CELL_PASS;

  for (int cell = 0; cell < N_CELLS && least > 0; cell++)
    if (try_cell (self, cell, &after)
        && (!can_pass || bits_any (after.stones[!role] ^ self->start.stones[!role]))
        && find_winner (self, after, ko_master) == role)
      {
        int length = measure_proof (self, after);

        if (length < least)
          least = length, chosen = cell;
      }
  return chosen;
}

/* The loser gives up no seki or ko that it has, and would rather not put itself in atari. */
static int
choose_threat (LifeReader *self)
{
  Role role = self->start.turn;
  gboolean has_seki = is_seki (self, self->start), has_ko = is_ko (self, self->start);
  int chosen = CELL_PASS, most = -1;

  for (int cell = 0; cell < N_CELLS; cell++)
    {
      Layout after, ignored;
      int merit;

      if (!try_cell (self, cell, &after) || (has_ko && !is_ko (self, after)))
        continue;
      if (has_ko && after.ko != CELL_PASS)
        return role == self->solver ? cell : CELL_PASS;

      ignored = after;
      arena_play (&self->arena, &ignored, CELL_PASS);
      if (find_winner (self, ignored, has_ko ? self->ko_master : !role) != role
          || (has_seki && !is_seki (self, after)))
        continue;
      merit = (1 + measure_proof (self, after))
              * (arena_count_liberties (&self->arena, &after, cell) > 1 ? 3 : 1);
      if (merit > most)
        most = merit, chosen = cell;
    }
  return chosen;
}

int
life_reader_choose (LifeReader *self)
{
  Role winner = find_winner (self, self->start, self->ko_master);
  int cell;

  if (winner == UNDECIDED || (self->start.ko != CELL_PASS && is_ko (self, self->start)))
    return NO_MOVE;
  cell = winner == self->start.turn ? choose_win (self) : choose_threat (self);
  return cell == CELL_PASS ? NO_MOVE : self->arena.vertices[cell];
}
