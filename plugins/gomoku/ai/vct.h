/* Victory by continuous threats: a depth-first proof-number search, in which each of the attacker's
 * moves is a four or threatens a chain of them. */
#pragma once

#include "searcher.h"

/* What it has learnt of positions that are not yet proven. It is kept from one call to the next. */
typedef struct Solver Solver;

Solver *solver_new (void);
void solver_free (Solver *self);

/* Tries for about so many @nodes to prove that @attacker wins, whichever side is to move. The proof
 * goes into the searcher's table. */
gboolean solver_prove (Solver *self, Searcher *searcher, int attacker, guint64 nodes);
