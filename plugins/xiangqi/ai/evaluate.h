/* What a quiet position is worth, in hundredths of a soldier that has crossed the river. */
#pragma once

#include "position.h"

extern const int piece_values[N_TYPES];

/* For the side to move. */
int evaluate (const Board *board);

/* Whether the side to move has a chariot, horse or cannon, so that passing would rarely help it. */
gboolean has_officers (const Board *board);
