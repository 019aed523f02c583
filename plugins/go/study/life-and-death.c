#include "life-and-death.h"

#include "ai/ladder.h"
#include "ai/safety.h"
#include "ai/tactics.h"

enum
{
  ESCAPED = 4,      /* liberties */
  CHASE_DEPTH = 16, /* plies */
  MAX_DEPTH = 40,
  MAX_NODES = 30000,
  MAX_MOVES = MAX_AREA + 1,
  TABLE_SIZE = 1 << 14,
};

typedef struct
{
  const Fight *fight;
  int nodes;
  guint64 path[MAX_DEPTH];
  guint64 table[TABLE_SIZE]; /* a key, with the outcome in its lowest bit */
  Goban gobans[MAX_DEPTH + 1];
} Reader;

typedef struct
{
  int count;
  int vertices[MAX_MOVES];
} Moves;

static void
add (Moves *moves, const Goban *goban, int vertex)
{
  for (int i = 0; i < moves->count; i++)
    if (moves->vertices[i] == vertex)
      return;
  if (goban->colors[vertex] == EMPTY && moves->count < MAX_AREA)
    moves->vertices[moves->count++] = vertex;
}

/* The liberties, those of weak neighbours, and the points from which a net is cast or evaded. */
static void
list_chase (const Fight *fight, const Goban *goban, int color, Moves *moves)
{
  int liberties[ESCAPED], count = list_liberties (goban, fight->target, liberties, ESCAPED);
  int stone = fight->target;

  for (int i = 0; i < count; i++)
    add (moves, goban, liberties[i]);
  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    for (int i = 0; i < 4; i++)
      if (goban->colors[stone + around[i]] == other_color (fight->victim))
        {
          int theirs[ESCAPED],
            n_theirs = list_liberties (goban, stone + around[i], theirs, ESCAPED);

          for (int k = 0; k < n_theirs && n_theirs <= (color == fight->victim ? count : 1); k++)
            add (moves, goban, theirs[k]);
        }
  for (int i = 0; i < count && (color == fight->victim ? count > 1 : count == 2); i++)
    for (int k = 0; k < 4; k++)
      add (moves, goban, liberties[i] + around[k]);
}

/* Points with room around them are the likelier to be vital. */
static void
list_moves (const Fight *fight, const Goban *goban, int color, Moves *moves)
{
  moves->count = 0;
  if (fight->n_area == 0)
    list_chase (fight, goban, color, moves);
  else if (goban_is_atari (goban, fight->target))
    add (moves, goban, goban_last_liberty (goban, fight->target));

  for (int open = 4; open >= 0; open--)
    for (int i = 0; i < fight->n_area; i++)
      if (goban->colors[fight->area[i]] == EMPTY
          && count_open_sides (goban, fight->area[i]) == open)
        add (moves, goban, fight->area[i]);
  if (color == fight->victim)
    moves->vertices[moves->count++] = PASS;
}

static gboolean
has_survived (const Fight *fight, const Goban *goban, int color, int depth)
{
  guint8 safe[N_VERTICES] = { 0 };
  int liberties[ESCAPED];

  if (fight->n_area == 0)
    return list_liberties (goban, fight->target, liberties, ESCAPED)
           >= (depth < CHASE_DEPTH || color == fight->victim ? ESCAPED : 2);
  if (color != fight->victim)
    mark_safe_area (goban, fight->victim, safe);
  return safe[fight->target] == fight->victim;
}

static gboolean succeeds (Reader *self, int color, int depth);

/* Returns whether the move is legal. Only the solver is bound by ko. */
static gboolean
try_move (Reader *self, int vertex, int color, int depth, gboolean *success)
{
  const Goban *goban = &self->gobans[depth];

  if (vertex != PASS
      && ((vertex == goban->ko && color == self->fight->solver)
          || goban_is_suicide (goban, vertex, color)))
    return FALSE;

  self->gobans[depth + 1] = *goban;
  goban_play (&self->gobans[depth + 1], vertex, color);
  *success = succeeds (self, other_color (color), depth + 1);
  return TRUE;
}

/* The hunter never passes: with no move that works, it has failed. */
static gboolean
succeeds (Reader *self, int color, int depth)
{
  const Fight *fight = self->fight;
  const Goban *goban = &self->gobans[depth];
  gboolean hunting = fight->solver != fight->victim, wanted = color == fight->solver,
           success = !wanted;
  guint64 key =
    (goban->key
     ^ qp_scramble ((guint64) color + 4 * (guint64) (wanted ? goban->ko + N_VERTICES : N_VERTICES)))
    | 1;
  guint64 *slot = &self->table[key / 2 % TABLE_SIZE];
  Moves moves;

  if (goban->colors[fight->target] != fight->victim)
    return hunting;
  if ((*slot | 1) == key)
    return (*slot & 1) != 0;
  if (has_survived (fight, goban, color, depth))
    return !hunting;
  for (int i = 0; i < depth; i++)
    if (self->path[i] == key)
      return FALSE;
  if (depth == MAX_DEPTH || ++self->nodes > MAX_NODES)
    return FALSE;

  self->path[depth] = key;
  list_moves (fight, goban, color, &moves);
  for (int i = 0; i < moves.count && success != wanted; i++)
    try_move (self, moves.vertices[i], color, depth, &success);
  *slot = key ^ (guint64) !success;
  return success;
}

static Reader *
restart (Reader *self, const Fight *fight, const Goban *goban)
{
  memset (self, 0, offsetof (Reader, gobans));
  self->fight = fight;
  self->gobans[0] = *goban;
  return self;
}

/* The solver takes the plainest way. Its opponent refutes it, or makes the hardest real threat. */
gboolean
read_fight (const Fight *fight, const Goban *goban, int color, QpMove *move)
{
  g_autofree Reader *self = g_new (Reader, 1);
  g_autofree Goban *next = g_new (Goban, 1);
  gboolean success = succeeds (restart (self, fight, goban), color, 0);
  int best = G_MININT;
  Moves moves;

  if (move == NULL)
    return success;

  *move = QP_MOVE_NONE;
  if (goban->colors[fight->target] != fight->victim || (color == fight->solver && !success))
    return success;

  list_moves (fight, goban, color, &moves);
  for (int i = 0; i < moves.count; i++)
    {
      int vertex = moves.vertices[i], merit;
      gboolean outcome;

      if (vertex == PASS || !goban_is_legal (goban, vertex, color))
        continue;
      *next = *goban;
      goban_play (next, vertex, color);
      outcome = succeeds (restart (self, fight, next), other_color (color), 0);
      merit = color == fight->solver || !success ? -self->nodes : self->nodes;
      next->ko = PASS;
      if (outcome == success && merit > best
          && (color == fight->solver || !success
              || !succeeds (restart (self, fight, next), color, 0)))
        best = merit, *move = goban_move (goban, vertex);
    }
  return success;
}
