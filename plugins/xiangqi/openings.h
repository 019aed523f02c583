/* The names of the common openings. */
#pragma once

#include "position.h"

enum
{
  OPENING_PLIES = 16
};

/* What the first @n_moves of a game from the usual start are called, not yet translated; or NULL.
 */
const char *name_opening (const Move *moves, int n_moves);
