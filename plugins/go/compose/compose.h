/* The two sources of puzzles. Each makes so many tries, and offers what it finds to @set. */
#pragma once

#include "puzzle-set.h"

/* Life and death: groups in a corner or on a side, changed a stone at a time. */
void compose_enclosures (PuzzleSet *set, QpRandom *random, int n_tries);

/* Captures and escapes: fights from the network's own games, cut down to what matters. */
void compose_fights (PuzzleSet *set, QpRandom *random, int n_tries);
