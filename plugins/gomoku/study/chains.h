/* The shortest victory by continuous fours. Unlike the engine's search, this tries every four in
 * every order, so it also shows that there is none. */
#pragma once

#include "ai/vcf.h"

/* For the side to move, which has no five to make. Returns the number of fours, the last of which
 * cannot be answered; or 0. It gives up only in a thicket of fours that no puzzle has. */
int find_shortest_chain (Threats *threats, Chain *chain);

/* The same for the other side, if the side to move were to pass. */
int find_threatened_chain (Threats *threats, Chain *chain);

/* Whether the side to move, which has no five to make, faces a four and loses to continuous fours.
 */
gboolean loses_to_chain (Threats *threats);

/* Where the side to move must block a four. 0 if there is none, or no block can save it. */
int find_only_block (Threats *threats);

/* A point where @color would make five, or 0. */
static inline int
find_five_point (const Threats *threats, int color)
{
  return cells_get_first (threats_get (threats, color, THREAT_FIVE));
}
