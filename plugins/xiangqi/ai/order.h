/* The order in which moves are tried, each stage made only when it is reached: the table's move,
 * sound captures, the killer, quiet moves by their history, and captures that lose. */
#pragma once

#include "movegen.h"

enum
{
  MAX_PLY = 120,
  HISTORY_LIMIT = 1 << 14,
  N_POINTS = N_FILES * N_RANKS,
};

/* How well each piece has done by going to each point. */
typedef struct
{
  gint16 scores[N_PIECES][N_POINTS];
} Arrivals;

/* What the search has learnt about moves. */
typedef struct
{
  gint16 quiet[2][N_POINTS][N_POINTS];
  gint16 captures[N_PIECES][N_POINTS][N_TYPES];
  Arrivals after[N_PIECES][N_POINTS]; /* the same, once a piece has gone to a point */
} Lessons;

enum
{
  N_SEQUELS = 3
};

typedef struct
{
  Board *board;
  Lessons *lessons;
  Arrivals *sequels[N_SEQUELS]; /* of the moves one, two and four plies back */
  Move first;                   /* either may be 0, or not a move of this position */
  Move killer;
  gboolean no_quiet; /* may be set at any time */

  int stage;
  int next;
  int count;
  int n_losing;
  Move losing[MAX_MOVES];
  gint32 ranked[MAX_MOVES]; /* a move's score, and below it the move */
} Picker;

/* The caller fills the fields above the gap, and then calls this. */
static inline void
picker_start (Picker *self)
{
  self->stage = self->n_losing = 0;
}

/* The best move not yet given, or 0. It may leave the general in check. */
Move picker_next (Picker *self);

/* Whether the move last given is a capture that loses. */
gboolean picker_is_losing (const Picker *self);

/* For a move that has not been made. */
int picker_get_history (const Picker *self, Move move);
void picker_teach (const Picker *self, Move move, int bonus);

static inline void
teach (gint16 *score, int bonus)
{
  *score = (gint16) (*score + bonus - *score * ABS (bonus) / HISTORY_LIMIT);
}

/* Drops the quiet moves that are left, but for those in hand that might give check. */
void picker_keep_checks (Picker *self);
