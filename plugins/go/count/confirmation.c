#include "confirmation.h"

#include "ai/safety.h"
#include "ai/tactics.h"
#include "enclosure.h"

enum
{
  MAX_DEPTH = 60,
  MAX_EFFORT = 18,    /* stones that the attacker may play */
  ENOUGH_EFFORT = 14, /* with which a failure counts, if there are no nodes left for more */
  NODES_FOR_ONE = 30000,
  NODES_FOR_ALL = 300000,
  TABLE_SIZE = 1 << 15,
  MAX_MOVES = 64,
  MAX_BANS = 4,
  BIG_CAPTURE = 7, /* stones, whose room is a living shape */
};

/* What is tried first. */
enum
{
  MERIT_FOUND_BEFORE = 100000,
  MERIT_CONNECTION = 4000,
  MERIT_CAPTURE = 2000,
  MERIT_ESCAPE = 1000,
  MERIT_PASS = 500,
  MERIT_LIBERTY = 100,
  MERIT_OPEN_SIDE = 20,
  MERIT_SELF_ATARI = -300,
};

typedef struct
{
  Goban goban;
  guint16 bans[2][MAX_BANS]; /* by side: the kos that it may not retake, or PASS */
  guint64 key;
} Ply;

typedef struct
{
  guint64 key;
  guint16 vertex; /* the move that worked */
  guint8 wins;
  guint8 effort; /* with which the attacker fails, or G_MAXUINT8 for any */
} Entry;

struct Confirmation
{
  GCancellable *cancellable;
  gboolean plays_out;
  gboolean has_ko_threats; /* the defender has, without end */
  int nodes_left, nodes_left_in_all;
  Enclosure enclosure;
  int target;            /* a stone */
  gboolean capture_wins; /* whatever follows it */
  int attacker, defender;
  int n_stakes;
  guint16 stakes[MAX_POINTS]; /* the attacker must end with all of these points */
  int n_cuts;                 /* lines that were cut short, on which no failure is final */
  int successes[2][N_VERTICES];
  Entry table[TABLE_SIZE];
  Ply plies[MAX_DEPTH + 1];
};

typedef struct
{
  int vertex;
  int merit;
} Move;

Confirmation *
confirmation_new (gboolean plays_out, GCancellable *cancellable)
{
  Confirmation *self = g_new (Confirmation, 1);

  self->plays_out = plays_out;
  self->cancellable = cancellable;
  self->nodes_left_in_all = NODES_FOR_ALL;
  return self;
}

/* Whether each stake has the attacker's stone, or is empty and reaches none of the defender's. */
static gboolean
is_held (const Confirmation *self, const Goban *goban)
{
  guint8 seen[N_VERTICES];
  Region hole;

  for (int i = 0; i < self->n_stakes; i++)
    if (goban->colors[self->stakes[i]] == self->defender)
      return FALSE;

  memset (seen, FALSE, sizeof seen);
  for (int i = 0; i < self->n_stakes; i++)
    if (goban->colors[self->stakes[i]] == EMPTY && !seen[self->stakes[i]])
      {
        flood (goban, self->stakes[i], 1 << EMPTY, seen, &hole);
        if (hole.borders & 1 << self->defender)
          return FALSE;
      }
  return TRUE;
}

/* With its territory filled in, a wall of the other side's can look like stones within an eye. */
static void
mark_safe (const Goban *goban, int color, guint8 *safe)
{
  mark_safe_area (goban, color, safe);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (safe[vertex] && goban->colors[vertex] == other_color (color)
        && goban_is_anchored (goban, vertex))
      memset (safe, EMPTY, N_VERTICES);
}

/* Of stakes that are held: whether no chain on or around them can be taken. */
static gboolean
is_held_for_good (const Confirmation *self, const Goban *goban)
{
  guint8 safe[N_VERTICES] = { 0 };

  mark_safe (goban, self->attacker, safe);
  for (int n = 0; n < self->n_stakes; n++)
    for (int i = -1; i < (goban->colors[self->stakes[n]] == EMPTY ? 4 : 0); i++)
      {
        int stone = self->stakes[n] + (i >= 0 ? around[i] : 0);

        if (goban->colors[stone] == self->attacker && !safe[stone]
            && !goban_is_anchored (goban, stone))
          return FALSE;
      }
  return TRUE;
}

static gboolean
is_saved (const Confirmation *self, const Goban *goban, gboolean has_just_moved)
{
  guint8 safe[N_VERTICES] = { 0 };

  if (has_just_moved)
    mark_safe (goban, self->defender, safe);
  for (int i = 0; i < self->n_stakes; i++)
    if (goban->colors[self->stakes[i]] == self->defender
        && (safe[self->stakes[i]] || goban_is_anchored (goban, self->stakes[i])))
      return TRUE;
  return FALSE;
}

static int
rate (const Confirmation *self, const Goban *goban, int vertex, int color)
{
  int merit = MERIT_OPEN_SIDE * count_open_sides (goban, vertex)
              + MIN (self->successes[color - BLACK][vertex], MERIT_LIBERTY);
  gboolean is_liberty = FALSE, is_beside_wall = FALSE, escapes = FALSE;

  for (int i = 0; i < 4; i++)
    {
      int next = vertex + around[i];

      if (!is_stone (goban->colors[next]))
        continue;
      is_liberty |= goban->colors[self->target] == self->defender
                    && goban->heads[next] == goban->heads[self->target];
      is_beside_wall |= goban->colors[next] == self->defender && goban_is_anchored (goban, next);
      if (goban_is_atari (goban, next) && goban->colors[next] != color)
        merit += MERIT_CAPTURE + MERIT_LIBERTY * goban_chain (goban, next)->size;
      escapes |= goban_is_atari (goban, next) && goban->colors[next] == color;
    }

  if (is_liberty)
    merit += is_beside_wall ? MERIT_CONNECTION : color == self->attacker ? MERIT_LIBERTY : 0;
  for (int i = 0; i < 4; i++)
    if (goban->colors[vertex + around[i]] == color && goban_is_anchored (goban, vertex + around[i]))
      return merit + (escapes ? MERIT_ESCAPE : MERIT_OPEN_SIDE);
  if (count_liberties_after (goban, vertex, color) < 2)
    return merit + MERIT_SELF_ATARI;
  return merit + (escapes ? MERIT_ESCAPE : 0);
}

static gboolean
is_banned (const Ply *ply, int vertex, int color)
{
  for (int i = 0; i < MAX_BANS; i++)
    if (ply->bans[color - BLACK][i] == vertex)
      return TRUE;
  return FALSE;
}

static int
insert (Move *moves, int count, Move move)
{
  int i = count;

  for (; i > 0 && moves[i - 1].merit < move.merit; i--)
    moves[i] = moves[i - 1];
  moves[i] = move;
  return count + 1;
}

/* Two passes would leave things as they are. So the side that would lose by that must move, unless
 * it passes for a ko. */
static int
list_moves (const Confirmation *self, const Ply *ply, int color, gboolean held, int best,
            Move *moves)
{
  const Goban *goban = &ply->goban;
  int count = 0;

  if (held == (color == self->attacker))
    count = insert (moves, count, (Move){ PASS, best == PASS ? MERIT_FOUND_BEFORE : MERIT_PASS });
  else if (ply->bans[color - BLACK][0] != PASS)
    count = insert (moves, count, (Move){ PASS, 0 });

  for (int n = 0; n < self->enclosure.size && count < MAX_MOVES; n++)
    {
      int vertex = self->enclosure.vertices[n];

      if (goban->colors[vertex] == EMPTY && !is_banned (ply, vertex, color)
          && !goban_is_suicide (goban, vertex, color))
        count = insert (moves, count,
                        (Move){ vertex, vertex == best ? MERIT_FOUND_BEFORE
                                                       : rate (self, goban, vertex, color) });
    }
  return count;
}

static guint64
get_key (const Ply *ply, int color)
{
  guint64 key = ply->goban.key ^ qp_scramble ((guint64) color << 32);

  for (int side = 0; side < 2; side++)
    for (int i = 0; i < MAX_BANS && ply->bans[side][i] != PASS; i++)
      key ^= qp_scramble ((guint64) ply->bans[side][i] << (40 + 10 * side));
  return key;
}

/* Returns how many stones it took. */
static int
play (const Confirmation *self, Ply *ply, int vertex, int color)
{
  guint16 *theirs = ply->bans[other_color (color) - BLACK];
  int n_taken = goban_play (&ply->goban, vertex, color);

  if (vertex == PASS)
    memset (ply->bans[color - BLACK], PASS, sizeof ply->bans[0]);
  if (ply->goban.ko != PASS && !is_banned (ply, ply->goban.ko, other_color (color))
      && !(self->has_ko_threats && color == self->attacker))
    {
      memmove (theirs + 1, theirs, (MAX_BANS - 1) * sizeof *theirs);
      theirs[0] = (guint16) ply->goban.ko;
    }
  return n_taken;
}

static gboolean attacker_wins (Confirmation *self, int depth, int effort, int color);

/* Whether the stones that have gone lay on or beside a stake that the defender now has, or can. */
static gboolean
has_freed_stake (const Confirmation *self, const Goban *before, const Goban *after)
{
  for (int n = 0; n < self->n_stakes; n++)
    for (int i = 0; i < 4 && after->colors[self->stakes[n]] != self->attacker; i++)
      if (before->colors[self->stakes[n] + around[i]] == self->attacker
          && after->colors[self->stakes[n] + around[i]] == EMPTY)
        return TRUE;
  return FALSE;
}

/* Whoever takes a large chain at the stakes has room enough to live there. */
static gboolean
try_move (Confirmation *self, int depth, int effort, int vertex, int color)
{
  const Goban *before = &self->plies[depth].goban;
  Ply *next = &self->plies[depth + 1];
  const Goban *after = &next->goban;

  *next = self->plies[depth];
  if (play (self, next, vertex, color) >= BIG_CAPTURE && !goban_is_atari (after, vertex))
    {
      if (color == self->defender && has_freed_stake (self, before, after))
        return FALSE;
      if (color == self->attacker && before->colors[self->target] == self->defender
          && after->colors[self->target] == EMPTY
          && goban_chain (before, self->target)->size >= BIG_CAPTURE)
        return TRUE;
    }
  if (self->capture_wins && after->colors[self->target] != self->defender)
    return TRUE;
  return attacker_wins (self, depth + 1, effort, other_color (color));
}

static gboolean
repeats (const Confirmation *self, int depth)
{
  for (int i = depth - 2; i >= 0; i -= 2)
    if (self->plies[i].key == self->plies[depth].key)
      return TRUE;
  return FALSE;
}

/* With at most @effort stones more. A cycle takes nothing, as in a seki with two kos. */
static gboolean
attacker_wins (Confirmation *self, int depth, int effort, int color)
{
  Ply *ply = &self->plies[depth];
  Entry *entry = &self->table[(ply->key = get_key (ply, color)) % TABLE_SIZE];
  gboolean known = entry->key == ply->key, wanted = color == self->attacker, wins = !wanted, held;
  int n_cuts = self->n_cuts, n_moves, last = PASS;
  Move moves[MAX_MOVES];

  if (known && (entry->wins || entry->effort >= effort))
    {
      self->n_cuts += !entry->wins && entry->effort != G_MAXUINT8;
      return entry->wins;
    }

  held = is_held (self, &ply->goban);
  if (!known
      && (held ? !wanted && is_held_for_good (self, &ply->goban)
               : is_saved (self, &ply->goban, wanted)))
    return held;
  if (--self->nodes_left < 0 || depth == MAX_DEPTH || (effort == 0 && !held)
      || repeats (self, depth))
    {
      self->n_cuts++;
      return FALSE;
    }

  n_moves =
    list_moves (self, ply, color, held, known && entry->wins == wanted ? entry->vertex : -1, moves);
  for (int i = 0; i < n_moves && wins != wanted && self->nodes_left >= 0; i++)
    {
      int cost = wanted && moves[i].vertex != PASS && effort > 0;

      last = moves[i].vertex;
      wins = try_move (self, depth, effort - cost, last, color);
    }

  self->successes[color - BLACK][last] += wins == wanted;
  if (wins)
    self->n_cuts = n_cuts;
  *entry = (Entry){ ply->key, (guint16) last, (guint8) wins,
                    self->n_cuts == n_cuts ? G_MAXUINT8 : (guint8) effort };
  return wins;
}

typedef enum
{
  OUTCOME_WIN,
  OUTCOME_FAILURE,
  OUTCOME_NO_QUICK_WIN, /* there is none with ENOUGH_EFFORT, but some lines go on */
  OUTCOME_UNKNOWN,
} Outcome;

/* For the attacker. Short wins are found first, and leave good moves in the table. */
static Outcome
read_enclosure (Confirmation *self, int first, gboolean capture_wins)
{
  Outcome outcome = OUTCOME_UNKNOWN;

  memset (self->table, 0, sizeof self->table);
  memset (self->successes, 0, sizeof self->successes);
  self->plies[0] = (Ply){ self->enclosure.goban };
  self->capture_wins = capture_wins;
  self->nodes_left = NODES_FOR_ONE;
  for (int effort = 1; effort <= MAX_EFFORT && outcome > OUTCOME_FAILURE; effort += 1 + effort / 4)
    {
      gboolean wins;

      self->n_cuts = 0;
      wins = attacker_wins (self, 0, effort, first);
      if (self->nodes_left < 0)
        break;
      if (wins || self->n_cuts == 0)
        outcome = wins ? OUTCOME_WIN : OUTCOME_FAILURE;
      else if (effort >= ENOUGH_EFFORT)
        outcome = OUTCOME_NO_QUICK_WIN;
    }
  self->nodes_left_in_all -= NODES_FOR_ONE - self->nodes_left;
  return outcome;
}

/* Most chains are settled by whether they can be taken at all. After that, the defender can drag a
 * lost fight out by throwing stones in, so only a line that is read to its end proves life. */
static Outcome
read_fate (Confirmation *self, int first)
{
  Outcome outcome = read_enclosure (self, first, TRUE);

  if (outcome != OUTCOME_WIN)
    return outcome == OUTCOME_UNKNOWN ? OUTCOME_UNKNOWN : OUTCOME_FAILURE;
  outcome = read_enclosure (self, first, FALSE);
  return outcome == OUTCOME_NO_QUICK_WIN ? OUTCOME_UNKNOWN : outcome;
}

static void
add_stakes (Confirmation *self, const Goban *goban, int stone, guint8 *staked)
{
  for (; !staked[stone]; stone = goban->nexts[stone])
    {
      staked[stone] = TRUE;
      self->stakes[self->n_stakes++] = (guint16) stone;
    }
}

/* To prove a death, the attacker must also keep the points of its living chains next to it. */
static void
find_stakes (Confirmation *self, const Goban *goban, const Remains *remains, gboolean for_death)
{
  guint8 staked[N_VERTICES] = { 0 };

  self->n_stakes = 0;
  add_stakes (self, goban, self->target, staked);
  for (int n = for_death ? self->n_stakes - 1 : -1; n >= 0; n--)
    for (int i = 0; i < 4; i++)
      {
        int next = self->stakes[n] + around[i];

        if (remains->goban.colors[next] == self->attacker
            && !goban_is_anchored (&self->enclosure.goban, next))
          add_stakes (self, goban, next, staked);
      }
}

/* The side that is to be proved wrong gets the benefit of each assumption. So they are given up
 * one by one, until there is a proof or too much to read. */
static gboolean
confirm (Confirmation *self, const Goban *goban, const Remains *remains, int stone, gboolean death)
{
  int defender = goban->colors[stone], doubter = death ? defender : other_color (defender);
  const Assumptions steps[] = {
    { TRUE, doubter, 3 },
    { TRUE, doubter, 5 },
    { FALSE, doubter, 5 },
    { FALSE, doubter, G_MAXINT },
  };
  int last_size = 0;

  self->has_ko_threats = death && self->plays_out;
  self->target = stone;
  self->defender = defender;
  self->attacker = other_color (defender);
  for (guint i = 0; i < G_N_ELEMENTS (steps) && self->nodes_left_in_all > 0
                    && !g_cancellable_is_cancelled (self->cancellable);
       i++)
    if (enclosure_init (&self->enclosure, goban, remains, stone, steps[i])
        && self->enclosure.size != last_size)
      {
        Outcome outcome;

        last_size = self->enclosure.size;
        find_stakes (self, goban, remains, death);
        outcome = read_fate (self, self->plays_out ? defender : doubter);
        if (outcome == OUTCOME_UNKNOWN)
          break;
        if ((outcome == OUTCOME_WIN) == death)
          return TRUE;
      }
  return FALSE;
}

gboolean
confirm_alive (Confirmation *self, const Goban *goban, const Remains *remains, int stone)
{
  return confirm (self, goban, remains, stone, FALSE);
}

gboolean
confirm_dead (Confirmation *self, const Goban *goban, const Remains *remains, int stone)
{
  return confirm (self, goban, remains, stone, TRUE);
}
