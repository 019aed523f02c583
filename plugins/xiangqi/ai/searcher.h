/* One thread's place in a search: the board, the line that led to it, and what it has learnt. */
#pragma once

#include "checks.h"
#include "network.h"
#include "order.h"
#include "shortest.h"
#include "verdicts.h"

enum
{
  NO_EVALUATION = G_MININT16,
  FULL_SIGHT = N_FILES + N_RANKS,
  LOOK_BACK = 4, /* plies before the root that have a frame */
  N_CORRECTIONS = 1 << 14,
};

/* What belongs to one ply of the line. */
typedef struct
{
  Arrivals *sequel; /* of the move that led here */
  int captured;     /* by it */
  gboolean passed;  /* it was a pass */
  gboolean check;
  int fresh_plies; /* since a capture or a pass: how far back to look for a repeat */
  int quiet_plies; /* since a capture */
  int evaluation;
  int n_cutoffs; /* at this ply, since two plies up began */
  int n_extensions;
  Move killer;
  Move excluded;
  int line_length; /* the best play from here */
  Move line[MAX_PLY];
} Frame;

typedef struct Searcher Searcher;

struct Searcher /* NOLINT(clang-analyzer-optin.performance.Padding): there is one for a thread */
{
  Layer layers[MAX_PLY + 1];
  Board board;
  int ply;
  Frame *frame; /* of that ply */
  const Weights *weights;
  const Kernels *kernels;
  QpTable *table;
  Prober *prober;      /* its own, or NULL for a level that knows no tables */
  CheckSolver *solver; /* its own, or NULL for all but the top level's first thread */

  /* With any of these the tables are left out of the search, which only chooses among draws. */
  Verdicts verdicts;
  ShortestMemo memos[QP_MAX_CANDIDATES];

  /* A weak level's blind spots. */
  int exchange_plies; /* how far it follows captures past its depth */
  int sight;          /* it overlooks replies that come from further away than this */

  guint64 solver_nodes; /* of the root's */

  int first_visit; /* the root's place among the visits */
  Visit visits[MAX_HISTORY + MAX_PLY];
  Frame frames[LOOK_BACK + MAX_PLY + 2];
  gint16 corrections[2][2][N_CORRECTIONS];
  Lessons lessons;
  QpRoot root;
};

/* It has no blind spots and no limit. */
Searcher *searcher_new (QpTable *table);
void searcher_free (Searcher *self);
void searcher_set_position (Searcher *self, const QpPosition *position);

/* Whether a move that the pieces' rules allow is legal. */
static inline gboolean
searcher_allows (Searcher *self, Move move)
{
  return !(self->frame->check || may_bear_on (self->board.generals[self->board.turn], move))
         || is_safe (&self->board, move);
}

/* If not, @move gives no check. */
static inline gboolean
searcher_may_check (const Searcher *self, Move move)
{
  return may_check (self->board.generals[qp_side_other (self->board.turn)], move);
}

/* Makes a legal move, or with 0 a pass; and takes the last one back. */
void searcher_enter (Searcher *self, Move move);
void searcher_leave (Searcher *self);

/* Counts the tables that were unpacked as the nodes that would have taken as long, and has the next
 * node look at the clock. Returns whether there were any. */
gboolean searcher_count_unpacking (Searcher *self);

/* Whether the rules or the tables have settled the position, short of mate; and if so, its @score.
 */
gboolean searcher_is_settled (Searcher *self, int *score);

/* The opinion of the network and of endgame theory; that, as searches of like positions have
 * corrected it; and a lesson for such corrections. */
int searcher_evaluate (Searcher *self);
int searcher_correct (Searcher *self, int evaluation);
void searcher_learn_error (Searcher *self, int error, int depth);

void searcher_start_picker (Searcher *self, Picker *picker, Move first, gboolean no_quiet);

/* Makes the best play from here @move, and then that from the ply after it. */
void searcher_adopt_line (Searcher *self, Move move);
