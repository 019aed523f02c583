/* Short questions about one move: eyes, self-atari, captures and escapes. */
#pragma once

#include "goban.h"

#define MAX_ESCAPES 4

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
