/* The order in which moves are tried: the table's move, captures, killers, then by history. */
#pragma once

#include "movegen.h"

enum
{
  MAX_PLY = 96
};

/* What the search has learnt about quiet moves. */
typedef struct
{
  Move killers[MAX_PLY][2];
  int history[N_PIECES][N_SQUARES];
} Lessons;

typedef struct
{
  Move moves[MAX_MOVES];
  int scores[MAX_MOVES];
  int count;
  int next;
} Picker;

void picker_init (Picker *self, const Board *board, const Lessons *lessons, int ply, Move first,
                  gboolean captures_only);

/* The best move not yet given, or 0. It may leave the general in check. */
Move picker_next (Picker *self);

/* Credits the quiet move last given with a cut-off, at the cost of those given before it. */
void picker_reward (const Picker *self, const Board *board, Lessons *lessons, int ply, int depth);
