/* Depth-first proof-number search of a fight in an arena. */
#pragma once

#include "arena.h"

typedef struct Prover Prover;

typedef struct
{
  /* Asked where the search has got long, unless it is NULL. Gives the chance that each cell, or the
   * pass, is best. */
  void (*advise) (const Layout *layout, float *priors, gpointer data);
  gboolean (*should_stop) (guint64 nodes, gpointer data);
  gpointer data;
} Guide;

/* @arena must outlast it. @table_size is a power of two. */
Prover *prover_new (const Arena *arena, Guide guide, guint table_size);
void prover_free (Prover *self);

/* Who wins, or UNDECIDED if it was stopped. If nothing moves, as in a seki, the @pressed side has
 * lost: so it does not pass. What it learns is kept for the next question. */
Role prover_run (Prover *self, const Layout *layout, Role pressed);
guint64 prover_count_nodes (const Prover *self);

/* From what is known already: the winner's quickest win, against the longest defence. Returns how
 * many @cells. */
int prover_get_line (Prover *self, const Layout *layout, Role pressed, int *cells, int most);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Prover, prover_free)
