#include "playout.h"

#include "ai/tactics.h"

enum
{
  ATARI_CHANCE = 92, /* in percent: that an atari next to the last move is answered */

  THROW_IN_CHANCE = 35,   /* that a self-atari with some point to it is played when first drawn */
  NARROW_RUN_CHANCE = 40, /* that a chain runs to just two liberties */
  LENGTH_FACTOR = 3,      /* moves allowed for each point, which ends any cycle of kos */
  MAX_REPLIES = 32,
};

typedef struct
{
  int vertices[MAX_REPLIES];
  int count;
} Replies;

static void
add_reply (const State *self, Replies *replies, int vertex)
{
  if (replies->count < MAX_REPLIES && goban_is_legal (&self->goban, vertex, self->color))
    replies->vertices[replies->count++] = vertex;
}

static void
add_atari_replies (const State *self, int stone, QpRandom *random, Replies *replies)
{
  const Goban *goban = &self->goban;
  int escapes[MAX_ESCAPES];

  if (!is_stone (goban->colors[stone]) || !goban_is_atari (goban, stone))
    return;

  if (goban->colors[stone] != self->color)
    {
      add_reply (self, replies, goban_last_liberty (goban, stone));
      return;
    }
  for (int i = find_escapes (goban, stone, escapes) - 1; i >= 0; i--)
    if (would_capture (goban, escapes[i], self->color)
        || count_liberties_after (goban, escapes[i], self->color) > 2
        || qp_random_chance (random, NARROW_RUN_CHANCE))
      add_reply (self, replies, escapes[i]);
}

static void
find_atari_replies (const State *self, QpRandom *random, Replies *replies)
{
  for (int n = 0; n < 2 && replies->count == 0; n++)
    if (self->recent[n] != PASS)
      {
        add_atari_replies (self, self->recent[n], random, replies);
        for (int i = 0; i < 4; i++)
          add_atari_replies (self, self->recent[n] + around[i], random, replies);
      }
}

/* After a capture of three to five stones, the point that touches most of the hole decides its
 * eyes. */
static void
find_vital_point (const State *self, Replies *replies)
{
  const Goban *goban = &self->goban;
  int space[6];
  int size = 0;

  for (int i = 0; i < 4 && size == 0 && self->recent[0] != PASS; i++)
    if (goban->colors[self->recent[0] + around[i]] == EMPTY)
      space[size++] = self->recent[0] + around[i];

  for (int n = 0; n < size; n++)
    for (int i = 0; i < 4; i++)
      {
        int vertex = space[n] + around[i];
        gboolean is_new = goban->colors[vertex] == EMPTY;

        for (int k = 0; k < size && is_new; k++)
          is_new = space[k] != vertex;
        if (goban->colors[vertex] == self->color || (is_new && size == 5))
          return;
        if (is_new)
          space[size++] = vertex;
      }

  for (int n = 0; n < size && size >= 3; n++)
    if (count_open_sides (goban, space[n]) >= MIN (size - 1, 3))
      add_reply (self, replies, space[n]);
}

static int
choose_anywhere (const State *self, QpRandom *random)
{
  const Goban *goban = &self->goban;
  int start = qp_random_below (random, goban->n_empty);
  int last_resort = PASS;

  for (int n = 0; n < goban->n_empty; n++)
    {
      int vertex =
        goban->empties[start + n < goban->n_empty ? start + n : start + n - goban->n_empty];

      if (!goban_is_legal (goban, vertex, self->color) || is_own_eye (goban, vertex, self->color))
        continue;
      if (count_open_sides (goban, vertex) >= 2
          || count_liberties_after (goban, vertex, self->color) >= 2
          || would_capture (goban, vertex, self->color))
        return vertex;
      if (is_wasteful (goban, vertex, self->color))
        continue;
      if (qp_random_chance (random, THROW_IN_CHANCE))
        return vertex;
      last_resort = vertex;
    }
  return last_resort;
}

static int
choose (const State *self, QpRandom *random)
{
  Replies replies;

  replies.count = 0;
  if (qp_random_chance (random, ATARI_CHANCE))
    find_atari_replies (self, random, &replies);
  if (replies.count == 0)
    find_vital_point (self, &replies);

  return replies.count > 0 ? replies.vertices[qp_random_below (random, replies.count)]
                           : choose_anywhere (self, random);
}

void
playout_finish (State *self, QpRandom *random)
{
  for (int left = LENGTH_FACTOR * qp_grid_count (self->goban.grid), passes = 0;
       left > 0 && passes < 2; left--)
    {
      state_play (self, choose (self, random));
      passes = self->recent[0] == PASS ? passes + 1 : 0;
    }
}

int
playout_get_owner (const State *self, int vertex)
{
  const guint8 *colors = self->goban.colors;
  int touching = 1 << colors[vertex];

  for (int i = 0; i < 4 && colors[vertex] == EMPTY; i++)
    touching |= 1 << colors[vertex + around[i]];
  return ((touching >> BLACK) & 1) - ((touching >> WHITE) & 1);
}
