/* Joins one thread's search to its root. */
#pragma once

#include "searcher.h"

/* With every legal move, of which there must be one. Any verdicts are the position's. */
void root_init (Searcher *self, const QpPosition *position);

/* As QpPlan has it: gives the solver its share of the nodes, between two depths. */
void root_solve (QpRoot *root);

/* Likewise: adds the chances, and whether a mate or a draw is exact. */
void root_describe (const QpRoot *root, int score, QpCandidate *candidate);
