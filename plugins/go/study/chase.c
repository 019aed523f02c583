#include "chase.h"

#include "ai/ladder.h"
#include "ai/tactics.h"

enum
{
  MAX_TARGETS = 8,
  MANY = 6, /* liberties, which are counted no further */
  MAX_DEPTH = 100,
  TABLE_SIZE = 1 << 12,
};

typedef struct
{
  const Goal *goal;
  int n_targets;
  int targets[MAX_TARGETS]; /* a stone of each chain at stake */
  gboolean has_lost;        /* one of them already */
} Prey;

typedef struct
{
  Prey prey;
  int nodes;
  guint64 table[TABLE_SIZE]; /* a key, with whether the prey is caught in its lowest bit */
  guint64 path[MAX_DEPTH];
  Goban gobans[MAX_DEPTH + 1];
} Reader;

typedef struct
{
  int count;
  guint8 listed[N_VERTICES];
  guint16 vertices[MAX_POINTS + 1];
} Moves;

static void
find_prey (Prey *self, const Goal *goal, const Goban *goban)
{
  *self = (Prey){ goal };
  for (int stone = 0; stone < N_VERTICES; stone++)
    {
      gboolean is_new = goal->at_stake[stone] && self->n_targets < MAX_TARGETS;

      self->has_lost |= goal->at_stake[stone] && goban->colors[stone] != goal->victim;
      for (int i = 0; i < self->n_targets && is_new; i++)
        is_new = goban->heads[self->targets[i]] != goban->heads[stone];
      if (is_new)
        self->targets[self->n_targets++] = stone;
    }
}

static int
count_liberties (const Goban *goban, int stone)
{
  int liberties[MANY];

  return list_liberties (goban, stone, liberties, MANY);
}

/* Of the weakest chain: none, if it has been taken. */
static int
count_prey_liberties (const Prey *self, const Goban *goban)
{
  int least = self->has_lost ? 0 : MANY;

  for (int i = 0; i < self->n_targets && least > 0; i++)
    {
      int stone = self->targets[i];
      int count = goban->colors[stone] == self->goal->victim ? count_liberties (goban, stone) : 0;

      least = MIN (least, count);
    }
  return least;
}

static void
add (Moves *moves, const Goban *goban, int vertex)
{
  if (goban->colors[vertex] == EMPTY && !moves->listed[vertex])
    {
      moves->listed[vertex] = TRUE;
      moves->vertices[moves->count++] = (guint16) vertex;
    }
}

/* If the chain has @most or fewer, which it returns. The roomiest comes first. */
static gboolean
add_liberties (Moves *moves, const Goban *goban, int stone, int most)
{
  int liberties[MANY + 1], count = list_liberties (goban, stone, liberties, MIN (most, MANY) + 1);

  for (int open = 3; open >= 0 && count <= most; open--)
    for (int i = 0; i < count; i++)
      if (count_open_sides (goban, liberties[i]) == open)
        add (moves, goban, liberties[i]);
  return count <= most;
}

/* Lists a stone of each enemy chain that touches that of @stone, and returns how many. */
static int
list_enemies (const Goban *goban, int stone, guint16 *enemies)
{
  int count = 0, color = other_color (goban->colors[stone]);

  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    for (int i = 0; i < 4; i++)
      {
        gboolean is_new = goban->colors[stone + around[i]] == color;

        for (int k = 0; k < count && is_new; k++)
          is_new = enemies[k] != goban->heads[stone + around[i]];
        if (is_new)
          enemies[count++] = goban->heads[stone + around[i]];
      }
  return count;
}

static void
add_attacks (Moves *moves, const Goban *goban, int stone, int most)
{
  guint16 enemies[MAX_POINTS];

  for (int n = list_enemies (goban, stone, enemies); n-- > 0;)
    add_liberties (moves, goban, enemies[n], most);
}

/* For the hunter's chains around that of @stone with @most liberties or fewer. */
static void
add_rescues (Moves *moves, const Goban *goban, int stone, int most)
{
  guint16 enemies[MAX_POINTS];

  for (int n = list_enemies (goban, stone, enemies); n-- > 0;)
    if (add_liberties (moves, goban, enemies[n], most))
      add_attacks (moves, goban, enemies[n], MIN (most, 2));
}

/* The points beside the liberties, and the ataris on the stones there. */
static void
add_surroundings (Moves *moves, const Goban *goban, int stone)
{
  int liberties[MANY];

  for (int n = list_liberties (goban, stone, liberties, MANY); n-- > 0;)
    for (int i = 0; i < 4; i++)
      if (is_stone (goban->colors[liberties[n] + around[i]]))
        add_liberties (moves, goban, liberties[n] + around[i], 2);
      else
        add (moves, goban, liberties[n] + around[i]);
}

static void
add_all_near (Moves *moves, const Goban *goban)
{
  for (int n = 0; n < goban->n_empty; n++)
    for (int i = 0, vertex = goban->empties[n]; i < 25; i++)
      {
        int column = column_of (vertex) + i % 5 - 2, row = row_of (vertex) + i / 5 - 2;

        if (qp_grid_contains (goban->grid, column, row)
            && is_stone (goban->colors[(row + 1) * STRIDE + column + 1]))
          add (moves, goban, vertex);
      }
}

static void
clear (Moves *moves)
{
  memset (moves, 0, offsetof (Moves, vertices));
}

/* Returns how many of them, the first, answer an atari and so take no patience. */
static int
list_hunts (const Prey *prey, const Goban *goban, int patience, Moves *moves)
{
  int n_answers;

  clear (moves);
  for (int i = 0; i < prey->n_targets; i++)
    add_rescues (moves, goban, prey->targets[i], 1);
  n_answers = moves->count;
  for (int i = 0; i < prey->n_targets; i++)
    {
      int stone = prey->targets[i], count = count_liberties (goban, stone);

      add_liberties (moves, goban, stone, patience + 2);
      if (count < patience + 2)
        {
          add_surroundings (moves, goban, stone);
          add_rescues (moves, goban, stone, count);
        }
    }
  return n_answers;
}

/* Returns how many of them, the first, bear directly on liberties. */
static int
list_flights (const Prey *prey, const Goban *goban, Moves *moves)
{
  int least = count_prey_liberties (prey, goban), n_direct;

  clear (moves);
  for (int i = 0; i < prey->n_targets; i++)
    if (least > 1 || goban_is_atari (goban, prey->targets[i]))
      {
        add_attacks (moves, goban, prey->targets[i], 1);
        add_liberties (moves, goban, prey->targets[i], MANY);
        add_attacks (moves, goban, prey->targets[i], least);
      }
  n_direct = moves->count;
  if (least == 1)
    return n_direct;

  for (int i = 0; i < prey->n_targets; i++)
    {
      add_surroundings (moves, goban, prey->targets[i]);
      add_attacks (moves, goban, prey->targets[i], least + 1);
    }
  if (prey->goal->thorough)
    add_all_near (moves, goban);
  moves->vertices[moves->count++] = PASS;
  return n_direct;
}

/* Plays into the next board, if it may. The side with the threats takes a ko back at once. */
static gboolean
try_move (Reader *self, int depth, int vertex, int color)
{
  const Goal *goal = self->prey.goal;
  const Goban *goban = &self->gobans[depth];

  if (vertex != PASS
      && ((vertex == goban->ko && (color == goal->solver) != goal->ko_will_do)
          || goban_is_suicide (goban, vertex, color)))
    return FALSE;

  self->gobans[depth + 1] = *goban;
  goban_play (&self->gobans[depth + 1], vertex, color);
  return TRUE;
}

static gboolean is_caught (Reader *self, int depth, int color, int patience);

static gboolean
hunt (Reader *self, int depth, int patience)
{
  int victim = self->prey.goal->victim;
  Moves moves;
  int n_answers = list_hunts (&self->prey, &self->gobans[depth], patience, &moves);

  for (int i = 0; i < moves.count; i++)
    if (try_move (self, depth, moves.vertices[i], other_color (victim)))
      {
        gboolean is_quiet =
          i >= n_answers && count_prey_liberties (&self->prey, &self->gobans[depth + 1]) > 1;

        if (is_quiet <= patience && is_caught (self, depth + 1, victim, patience - is_quiet))
          return TRUE;
      }
  return FALSE;
}

static gboolean
flees_in_vain (Reader *self, int depth, int patience)
{
  int victim = self->prey.goal->victim;
  Moves moves;

  list_flights (&self->prey, &self->gobans[depth], &moves);
  for (int i = 0; i < moves.count; i++)
    if (try_move (self, depth, moves.vertices[i], victim)
        && !is_caught (self, depth + 1, other_color (victim), patience))
      return FALSE;
  return TRUE;
}

/* A line that repeats, or has no end, is a failure for the solver. */
static gboolean
is_caught (Reader *self, int depth, int color, int patience)
{
  const Goal *goal = self->prey.goal;
  const Goban *goban = &self->gobans[depth];
  int count = count_prey_liberties (&self->prey, goban);
  guint64 place = goban->key ^ qp_scramble (4 * (guint64) (N_VERTICES + goban->ko) + color);
  guint64 key = (place + qp_scramble ((guint64) patience)) | 1;
  guint64 *slot = &self->table[key / 2 % TABLE_SIZE];
  gboolean caught;

  if (count == 0 || count > patience + 2)
    return count == 0;
  if (count == 1 && color != goal->victim && goban->ko == PASS)
    return TRUE;
  if ((*slot | 1) == key)
    return (*slot & 1) != 0;
  for (int i = depth - 2; i >= 0; i -= 2)
    if (self->path[i] == place)
      return goal->solver == goal->victim;
  if (depth == MAX_DEPTH || ++self->nodes > goal->max_nodes)
    return goal->solver == goal->victim;

  self->path[depth] = place;
  if (color == goal->victim)
    caught = flees_in_vain (self, depth, patience);
  else /* a quicker way is far cheaper to find */
    caught = (depth > 0 && patience > 0 && is_caught (self, depth, color, patience - 1))
             || hunt (self, depth, patience);
  *slot = key ^ (guint64) !caught;
  return caught;
}

Verdict
chase_read (const Goal *goal, const Goban *goban, int color, ChaseCost *cost)
{
  g_autofree Reader *self = g_new (Reader, 1);
  int patience = 0;

  memset (self, 0, offsetof (Reader, path));
  find_prey (&self->prey, goal, goban);
  self->gobans[0] = *goban;
  while (patience <= goal->patience && !is_caught (self, 0, color, patience))
    patience++;

  if (cost != NULL)
    *cost = (ChaseCost){ patience, self->nodes };
  if (self->nodes > goal->max_nodes)
    return VERDICT_UNKNOWN;
  return (patience <= goal->patience) != (goal->solver == goal->victim) ? VERDICT_SUCCESS
                                                                        : VERDICT_FAILURE;
}

/* The position in which a move is being chosen. */
typedef struct
{
  Prey prey;
  const Goban *goban;
  int color;
  Verdict verdict;
  int n_liberties; /* of the prey */
  int best;        /* the merit of the best move so far */
} Choice;

#define UNFIT G_MININT

/* These give the merit of a move on @vertex, which has led to @after. */
typedef int (*Rating) (const Choice *self, int vertex, const Goban *after);

static int
rate_length (const Choice *self, const Goban *after)
{
  const Goal *goal = self->prey.goal;
  ChaseCost cost;

  if (chase_read (goal, after, other_color (self->color), &cost) != self->verdict)
    return UNFIT;
  return cost.patience * goal->max_nodes + cost.nodes;
}

static int
rate_hunt (const Choice *self, int vertex, const Goban *after)
{
  int length = rate_length (self, after), count = count_prey_liberties (&self->prey, after);

  return length == UNFIT ? UNFIT : -length - MIN (count, 2) / 2 * self->prey.goal->max_nodes;
}

/* Stones that are lost give no more away, and fill their own liberties last. */
static int
rate_struggle (const Choice *self, int vertex, const Goban *after)
{
  int count = count_prey_liberties (&self->prey, after), length;

  if (goban_is_atari (after, vertex) && after->n_empty < self->goban->n_empty && count > 1)
    return UNFIT;
  length = rate_length (self, after);
  return length == UNFIT || count >= self->n_liberties ? length : length - G_MAXINT / 2;
}

static int
rate_escape (const Choice *self, int vertex, const Goban *after)
{
  int merit =
    count_prey_liberties (&self->prey, after) + 2 * (after->n_empty - self->goban->n_empty);

  return merit <= self->best || rate_length (self, after) == UNFIT ? UNFIT : merit;
}

/* A hunter that has failed goes on taking liberties while that gives atari, or is its part of a
 * race. */
static int
rate_threat (const Choice *self, int vertex, const Goban *after)
{
  int count = count_prey_liberties (&self->prey, after);
  Goal direct = *self->prey.goal;
  Moves race;

  clear (&race);
  for (int i = 0; i < self->prey.n_targets; i++)
    add_attacks (&race, self->goban, self->prey.targets[i], 2);
  direct.patience = 0;
  if (count >= self->n_liberties || count > (race.count > 0 ? 2 : 1)
      || goban_is_atari (after, vertex)
      || chase_read (&direct, after, self->color, NULL) == self->verdict)
    return UNFIT;
  return rate_length (self, after);
}

static int
choose (Choice *self, const Moves *moves, Rating rate)
{
  int chosen = NO_MOVE;

  self->best = UNFIT;
  for (int i = 0; i < moves->count; i++)
    if (goban_is_legal (self->goban, moves->vertices[i], self->color))
      {
        Goban after = *self->goban;
        int merit;

        goban_play (&after, moves->vertices[i], self->color);
        merit = rate (self, moves->vertices[i], &after);
        if (merit > self->best)
          self->best = merit, chosen = moves->vertices[i];
      }
  return chosen;
}

/* Moves that would take longer are not worth reading. */
static int
choose_hunt (Choice self)
{
  Goal prompt = *self.prey.goal;
  ChaseCost cost;
  Moves moves;

  chase_read (&prompt, self.goban, self.color, &cost);
  prompt.patience = cost.patience;
  self.prey.goal = &prompt;
  list_hunts (&self.prey, self.goban, cost.patience, &moves);
  return choose (&self, &moves, rate_hunt);
}

gboolean
chase_is_shut_in (const Goban *goban, int stone)
{
  int liberties[MANY], count = list_liberties (goban, stone, liberties, MANY);

  for (int i = 0; i < count; i++)
    {
      Goban after = *goban;

      goban_play (&after, liberties[i], goban->colors[stone]);
      if (count_liberties (&after, stone) > count)
        return FALSE;
    }
  return TRUE;
}

/* The loser of a race is a move behind, and fills liberties all the same. */
static int
choose_struggle (Choice *self)
{
  const Goban *goban = self->goban;
  guint16 enemies[MAX_POINTS];
  Moves all, direct;
  int n_direct = list_flights (&self->prey, goban, &all), vertex;

  clear (&direct);
  for (int i = 0; i < n_direct; i++)
    add (&direct, goban, all.vertices[i]);
  for (int n = list_enemies (goban, self->prey.targets[0], enemies); n-- > 0;)
    if (self->n_liberties > 1 && chase_is_shut_in (goban, enemies[n]))
      add_liberties (&direct, goban, enemies[n], self->n_liberties + 1);
  vertex = choose (self, &direct, rate_struggle);
  return vertex == NO_MOVE ? PASS : vertex;
}

/* A solver that is safe has finished. Its opponent shows how it gets away. */
static gboolean
is_out_of_danger (const Choice *self)
{
  const Goal *goal = self->prey.goal;
  Goban passed = *self->goban;

  passed.ko = PASS;
  return (goal->solver == goal->victim || self->n_liberties > 2)
         && chase_read (goal, &passed, other_color (self->color), NULL) == self->verdict;
}

int
chase_choose (const Goal *goal, const Goban *goban, int color, Verdict verdict)
{
  Choice self = { .goban = goban, .color = color, .verdict = verdict };
  gboolean wins = (verdict == VERDICT_SUCCESS) == (color == goal->solver);
  Moves moves;

  find_prey (&self.prey, goal, goban);
  self.n_liberties = count_prey_liberties (&self.prey, goban);
  if (self.n_liberties == 0)
    return NO_MOVE;
  if (color != goal->victim && wins)
    return choose_hunt (self);
  if (color != goal->victim)
    {
      list_hunts (&self.prey, goban, 1, &moves);
      return choose (&self, &moves, rate_threat);
    }

  if (!wins)
    return choose_struggle (&self);

  list_flights (&self.prey, goban, &moves);
  return is_out_of_danger (&self) ? NO_MOVE : choose (&self, &moves, rate_escape);
}
