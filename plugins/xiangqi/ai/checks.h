/* Mates by checks alone (连将杀), which in a composed position may take far more moves than the
 * search can see. A proof-number search follows whichever line leaves the fewest replies. */
#pragma once

#include "rules.h"

#include <qp-root.h>

typedef struct CheckSolver CheckSolver;

CheckSolver *check_solver_new (void);

/* Begins a search of @position, whose nodes are counted in @root. What has been proven is kept, so
 * that a mate that has been begun is carried through. */
void check_solver_begin (CheckSolver *self, const QpPosition *position, QpRoot *root);

/* These work until the root has counted @last_node, and go on from there when asked again. One
 * seeks a mate by one of the root's moves, and the other a mate in reply to @move. */
void check_solver_attack (CheckSolver *self, guint64 last_node);
void check_solver_refute (CheckSolver *self, Move move, guint64 last_node);

/* The score of the mate that is proven after @move, for either side, or 0. It need not be the
 * shortest. @reply may be NULL, or gets the play that follows. */
int check_solver_get_score (CheckSolver *self, Move move, QpLine *reply);
