/* The root of one thread's search: its moves, ranked anew at each depth within a narrow window. */
#pragma once

#include "searcher.h"

typedef struct
{
  int score; /* exact for the leading `n_lines`; without the bias */
  int bias;  /* by which a weak level misjudges it, the same at every depth */
  guint64 nodes;
  int length;
  Move line[QP_MAX_LINE];
} RootMove;

typedef struct
{
  Searcher *searcher;
  int n_lines; /* how many of the best to score exactly */
  int depth;   /* that has been searched */
  int n_moves;
  RootMove moves[MAX_MOVES];
} Root;

/* With every legal move, of which there must be one. */
void root_init (Root *self, Searcher *searcher, const QpPosition *position);

void root_remove (Root *self, Move move);

/* Searches one ply deeper. If it is stopped first, it returns FALSE, and a move leads only if it
 * has shown itself better than the one that led. */
gboolean root_deepen (Root *self);
