/* What Go sense says of a move before any playout has tried it. */
#pragma once

#include "playout.h"

/* As so many imagined games won and lost. */
typedef struct
{
  int wins;
  int losses;
} Prior;

/* A player who is not @watchful sees no atari and reads no ladder. */
Prior get_prior (const Playout *playout, const Shapes *shapes, int vertex, gboolean watchful);
