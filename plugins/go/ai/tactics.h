/* Short questions about one move: eyes, self-atari, captures, escapes and ladders. */
#pragma once

#include "goban.h"

static inline int
count_open_sides (const Goban *goban, int vertex)
{
  int count = 0;

  for (int i = 0; i < 4; i++)
    count += goban->colors[vertex + around[i]] == EMPTY;
  return count;
}

/* These take an empty @vertex. */
gboolean is_own_eye (const Goban *goban, int vertex, int color);
gboolean would_capture (const Goban *goban, int vertex, int color);

/* Counts no further than three. Of stones it would capture, it counts those next to @vertex. */
int count_liberties_after (const Goban *goban, int vertex, int color);

/* Self-atari that gives stones away for nothing. Throw-ins and killing shapes are not. */
gboolean is_wasteful (const Goban *goban, int vertex, int color);

/* Moves that might save the chain of @stone, in atari: captures, then running. At most four. */
int find_escapes (const Goban *goban, int stone, int *moves);

/* Whether a stone of @color on @vertex would have two liberties and be caught in a ladder. */
gboolean runs_into_ladder (const Goban *goban, int vertex, int color);

/* Whether a stone of @color on @vertex gives atari to a chain that cannot run. */
gboolean starts_ladder (const Goban *goban, int vertex, int color);
