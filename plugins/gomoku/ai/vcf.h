/* Victory by continuous fours, and the only moves that can prevent it. */
#pragma once

#include "threats.h"

enum
{
  MAX_FOURS = 14
};

/* Each four and its answer, up to a last four that cannot be answered. */
typedef struct
{
  int length;
  guint16 cells[2 * MAX_FOURS + 1];
} Chain;

/* Looks for a win by the side to move, which has no five to make, with at most @max_fours before
 * the last. Returns the plies up to its five, or 0. Not every chain is found, but each is sound. */
int find_chain (Threats *threats, QpRoot *meter, int max_fours, Chain *chain);

/* Looks for a chain that the other side would have after a pass, where neither has a five to make.
 * If there is one, returns the plies in which every move but those of @defences loses. */
int find_defences (Threats *threats, QpRoot *meter, int max_fours, Cells *defences);
