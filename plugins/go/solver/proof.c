/* Each position has two numbers, for the side to move: how much is still to be shown for a win, and
 * for a loss. The second is the largest of its children's first, and one for each other child. A
 * sum would count a transposition many times. */
#include "proof.h"

#include <math.h>

enum
{
  SETTLED = 1 << 24,
  BUCKET = 4,
  MAX_DEPTH = 100,
  ADVICE_WORK = 4000, /* nodes, beside which a question to the guide is cheap */
  STOP_INTERVAL = 256
};

#define PATIENCE 1.3F /* how far a child may fall behind the next before it is left */

typedef struct
{
  guint64 key;
  guint32 to_win, to_lose;
  guint32 work;
} Entry;

typedef struct
{
  Layout layout;
  Entry entry;
  float weight; /* 1 for the likeliest of moves, and more for others */
  int cell;
} Child;

typedef struct
{
  guint64 key;
  int count;
  Child children[N_CELLS + 1];
} Level;

struct Prover
{
  const Arena *arena;
  Guide guide;
  Role pressed;
  guint64 nodes;
  gboolean stopped;
  Entry *table;
  guint table_size;
  GHashTable *advice; /* from a key to the weight of each cell */
  Level *levels;
};

Prover *
prover_new (const Arena *arena, Guide guide, guint table_size)
{
  Prover *self = g_new0 (Prover, 1);

  self->arena = arena;
  self->guide = guide;
  self->table = g_new0 (Entry, table_size);
  self->table_size = table_size;
  self->advice = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  self->levels = g_aligned_alloc (MAX_DEPTH + 1, sizeof (Level), QP_ALIGNMENT);
  return self;
}

void
prover_free (Prover *self)
{
  g_free (self->table);
  g_hash_table_unref (self->advice);
  g_aligned_free (self->levels);
  g_free (self);
}

static guint64
hash_stones (const Layout *layout)
{
  guint64 key = layout->turn + 2U * layout->ko;

  for (int i = 0; i < 4; i++)
    key = qp_scramble (key) ^ ((Halves) layout->stones[i / 2])[i % 2];
  return qp_scramble (key);
}

static guint64
get_key (const Prover *self, const Layout *layout)
{
  return hash_stones (layout) ^ qp_scramble (2U * (guint8) layout->threats + self->pressed);
}

static Entry *
get_bucket (const Prover *self, guint64 key)
{
  return &self->table[(key & (self->table_size / BUCKET - 1)) * BUCKET];
}

static gboolean
recall (const Prover *self, Entry *entry)
{
  const Entry *bucket = get_bucket (self, entry->key);

  for (int i = 0; i < BUCKET; i++)
    if (bucket[i].key == entry->key)
      {
        *entry = bucket[i];
        return TRUE;
      }
  return FALSE;
}

static void
remember (Prover *self, const Entry *entry)
{
  Entry *bucket = get_bucket (self, entry->key), *slot = bucket;

  for (int i = 1; i < BUCKET && slot->key != entry->key; i++)
    if (bucket[i].key == entry->key || bucket[i].work < slot->work)
      slot = &bucket[i];
  *slot = *entry;
}

static void
settle (Entry *entry, gboolean won)
{
  entry->to_win = won ? 0 : SETTLED;
  entry->to_lose = won ? SETTLED : 0;
}

/* The more room there is for eyes, the more the attacker has to show. */
static void
estimate (const Prover *self, const Layout *layout, Entry *entry)
{
  Bits eyes;
  Role winner = arena_find_winner (self->arena, layout, &eyes);
  guint32 room = (guint32) bits_count (eyes & ~layout->stones[DEFENDER]);
  guint32 to_kill = 1 + room, to_live = room < 8 ? 9 - room : 1;

  if (winner != UNDECIDED)
    settle (entry, winner == layout->turn);
  else
    {
      entry->to_win = layout->turn == ATTACKER ? to_kill : to_live;
      entry->to_lose = layout->turn == ATTACKER ? to_live : to_kill;
    }
}

/* Moves in and around the eyes come first, and the defender's self-atari last. */
static float
guess_weight (const Prover *self, const Layout *layout, const Child *child, Bits eyes)
{
  Bits stone = bits_of (child->cell), theirs = layout->stones[!layout->turn];
  float weight;

  if (child->cell == CELL_PASS)
    return layout->turn == DEFENDER ? 2.5F : 4;
  if (bits_any (theirs ^ child->layout.stones[!layout->turn]))
    return 1;

  weight = bits_any ((stone | bits_beside (stone)) & eyes)             ? 1
           : bits_any (bits_beside (stone) & layout->stones[DEFENDER]) ? 1.6F
                                                                       : 2.5F;
  if (arena_count_liberties (self->arena, &child->layout, child->cell) == 1)
    weight *= layout->turn == DEFENDER ? 3 : 1.2F;
  return weight;
}

static void
list_children (Prover *self, const Layout *layout, int depth)
{
  Level *level = &self->levels[depth];
  Bits rest = self->arena->open & ~(layout->stones[ATTACKER] | layout->stones[DEFENDER]), eyes;
  gboolean may_pass = layout->turn != self->pressed || layout->ko != CELL_PASS;

  level->count = 0;
  while (bits_any (rest) || may_pass)
    {
      Child *child = &level->children[level->count];

      child->cell = bits_any (rest) ? bits_first (rest) : CELL_PASS;
      may_pass &= child->cell != CELL_PASS;
      rest &= ~bits_of (child->cell);
      child->layout = *layout;
      if (!arena_play (self->arena, &child->layout, child->cell))
        continue;
      child->entry = (Entry){ get_key (self, &child->layout) };
      __builtin_prefetch (get_bucket (self, child->entry.key));
      level->count++;
    }

  arena_find_winner (self->arena, layout, &eyes);
  for (Child *child = level->children; child < level->children + level->count; child++)
    {
      gboolean repeats = depth == MAX_DEPTH - 1;

      for (int i = depth - 1; i >= 0 && !repeats; i -= 2)
        repeats = self->levels[i].key == child->entry.key;
      child->weight = guess_weight (self, layout, child, eyes);
      if (repeats)
        settle (&child->entry, child->layout.turn != self->pressed);
      else if (!recall (self, &child->entry))
        estimate (self, &child->layout, &child->entry);
    }
}

static void
take_advice (Prover *self, const Layout *layout, Level *level)
{
  guint64 key = hash_stones (layout);
  float *priors = g_hash_table_lookup (self->advice, &key), best = 1e-9F;

  if (priors == NULL)
    {
      priors = g_new0 (float, N_CELLS + 1);
      self->guide.advise (layout, priors, self->guide.data);
      g_hash_table_insert (self->advice, g_memdup2 (&key, sizeof key), priors);
    }
  for (int i = 0; i < level->count; i++)
    best = fmaxf (best, priors[level->children[i].cell]);
  for (int i = 0; i < level->count; i++)
    level->children[i].weight = powf (priors[level->children[i].cell] / best + 0.003F, -0.2F);
}

/* Brings @entry up to date. Returns the child to search, and what the @second best has to show. */
static Child *
choose_child (Level *level, Entry *entry, float *second, int *n_open)
{
  float least = *second = G_MAXFLOAT;
  Child *chosen = NULL;
  guint32 most = 0;

  *n_open = 0;
  for (Child *child = level->children; child < level->children + level->count; child++)
    {
      float effort = (float) child->entry.to_lose * child->weight;

      if (child->entry.to_win == 0)
        continue;
      ++*n_open;
      most = MAX (most, child->entry.to_win);
      *second = MIN (*second, MAX (least, effort));
      if (effort < least)
        least = effort, chosen = child;
    }

  if (chosen == NULL || chosen->entry.to_lose == 0)
    settle (entry, chosen != NULL);
  else
    {
      entry->to_win = chosen->entry.to_lose;
      entry->to_lose = MIN (most + (guint32) *n_open - 1, SETTLED - 1);
    }
  return chosen;
}

/* Until either number of @entry reaches its limit. */
static void
search (Prover *self, const Layout *layout, Entry *entry, guint32 win_limit, guint32 lose_limit,
        int depth)
{
  Level *level = &self->levels[depth];
  guint64 begun = self->nodes++ - entry->work;
  gboolean advised = self->guide.advise == NULL;

  if (self->nodes % STOP_INTERVAL == 0)
    self->stopped = self->guide.should_stop (self->nodes, self->guide.data);
  level->key = entry->key;
  list_children (self, layout, depth);
  for (;;)
    {
      float second, patience;
      int n_open;
      Child *child;

      entry->work = (guint32) MIN (self->nodes - begun, G_MAXUINT32);
      if (!advised && (depth == 0 || entry->work > ADVICE_WORK))
        {
          take_advice (self, layout, level);
          advised = TRUE;
        }
      child = choose_child (level, entry, &second, &n_open);
      if (entry->to_win >= win_limit || entry->to_lose >= lose_limit || self->stopped)
        break;

      patience = MIN (second / child->weight * PATIENCE + 1.5F, (float) win_limit);
      search (self, &child->layout, &child->entry,
              lose_limit == SETTLED ? SETTLED : lose_limit - (guint32) n_open + 1,
              (guint32) patience, depth + 1);
    }
  remember (self, entry);
}

Role
prover_run (Prover *self, const Layout *layout, Role pressed)
{
  Entry entry = { 0 };

  self->pressed = pressed;
  self->stopped = self->guide.should_stop (self->nodes, self->guide.data);
  entry.key = get_key (self, layout);
  if (!recall (self, &entry))
    estimate (self, layout, &entry);
  if (entry.to_win > 0 && entry.to_lose > 0 && !self->stopped)
    search (self, layout, &entry, SETTLED, SETTLED, 0);
  return entry.to_win == 0 ? layout->turn : entry.to_lose == 0 ? !layout->turn : UNDECIDED;
}

guint64
prover_count_nodes (const Prover *self)
{
  return self->nodes;
}

int
prover_get_line (Prover *self, const Layout *layout, Role pressed, int *cells, int most)
{
  Layout now = *layout;
  int length = 0;
  Bits eyes;

  self->pressed = pressed;
  for (;
       length < MIN (most, MAX_DEPTH) && arena_find_winner (self->arena, &now, &eyes) == UNDECIDED;
       length++)
    {
      Level *level = &self->levels[length];
      const Child *best = NULL;
      double top = -G_MAXDOUBLE;

      level->key = get_key (self, &now);
      list_children (self, &now, length);
      for (const Child *child = level->children; child < level->children + level->count; child++)
        {
          double merit = child->entry.to_lose == 0  ? 1e10 - child->entry.work
                         : child->entry.to_win == 0 ? (double) child->entry.work
                                                    : -1;

          if (merit > top)
            top = merit, best = child;
        }
      if (best == NULL || top <= 0)
        break;
      cells[length] = best->cell;
      now = best->layout;
    }
  return length;
}
