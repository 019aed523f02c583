/* Large records of Go for the benchmarks, of legal moves from a fixed seed. Each returns the path
 * of a new temporary file, which the caller removes. */
#pragma once

#include <glib.h>

/* Games of 220 moves with names and no comments, which is the most nodes that a real file of this
 * size would have. */
char *generate_collection (int megabytes);

/* A bushy tree in one corner, as a joseki dictionary is, with a comment on one node in eight. */
char *generate_joseki (int n_nodes);

/* Variations within variations. */
char *generate_nest (int depth);
