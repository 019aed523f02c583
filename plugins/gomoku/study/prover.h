/* Looks for forced wins with the engine's search. It counts nodes and has one thread, so a new
 * prover always gives the same answer. */
#pragma once

#include "ai/searcher.h"

/* For the side to move. A score past QP_SCORE_PROVEN is a proof. */
typedef struct
{
  int score;
  int cell; /* the best move, or 0 if there is none */
} Opinion;

/* It starts as zeros, and keeps what it has proved until it is cleared. */
typedef struct
{
  Searcher *searcher;
  gboolean polishes; /* goes on after a proof, for the shortest win and the longest defence */
} Prover;

void prover_clear (Prover *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Prover, prover_clear)

/* Searches for about so many @nodes. The cells of @except, which may be NULL, are not played first.
 */
Opinion prover_search (Prover *self, const Threats *threats, const Cells *except, guint64 nodes);

/* Searches for as long as it seems that @attacker may have a win. @threats is left as it was. */
Opinion prover_decide (Prover *self, Threats *threats, int attacker);

static inline gboolean
is_won (Opinion opinion)
{
  return opinion.score > QP_SCORE_PROVEN;
}

static inline gboolean
is_lost (Opinion opinion)
{
  return opinion.score < -QP_SCORE_PROVEN;
}
