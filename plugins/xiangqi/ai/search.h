/* Principal-variation search below the root, and quiescence. Both score the searcher's position for
 * the side to move. A win that they give is proven: a defence is passed over only once another is
 * known to hold. */
#pragma once

#include "searcher.h"

/* @cuts says that a node with no window is expected to reach @beta. */
int search (Searcher *self, int depth, int alpha, int beta, gboolean cuts);

int quiesce (Searcher *self, int plies_left, int alpha, int beta);

static inline gboolean
is_decisive (int score)
{
  return ABS (score) >= SCORE_RULING;
}

static inline gboolean
is_overlooked (const Searcher *self, Move move)
{
  int from = move_from (move), to = move_to (move);

  return self->sight < FULL_SIGHT && self->ply % 2 == 1 && !self->frame->check
         && ABS (file_of (to) - file_of (from)) + ABS (rank_of (to) - rank_of (from)) > self->sight;
}

/* Whether what the table knows puts the score on the far side of @score; or settles it. */
static inline gboolean
entry_improves (const QpEntry *entry, int score)
{
  return (entry->bounds & (entry->score >= score ? QP_BOUND_AT_LEAST : QP_BOUND_AT_MOST)) != 0;
}
