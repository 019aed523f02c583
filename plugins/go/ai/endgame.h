/* What the network's ownership says of the end of a game: what is left to play. */
#pragma once

#include "network.h"

typedef enum
{
  POINT_CLOSED,   /* illegal, an eye, or in territory that is beyond dispute */
  POINT_OPTIONAL, /* worth a thought, but no reason not to pass */
  POINT_NEUTRAL,  /* nobody's yet, and safe to take */
} Prospect;

/* Gives each vertex its Prospect, and returns whether any is POINT_NEUTRAL. */
gboolean classify_moves (Network *network, const State *state, const Opinion *opinion,
                         guint8 *prospects);
