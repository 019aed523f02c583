/* Quick, roughly sensible games to the end. They settle a large group whose eyes lie further apart
 * than the network sees. */
#pragma once

#include "ai/state.h"

/* Plays on until both pass. */
void playout_finish (State *self, QpRandom *random);

/* After that: 1 if @vertex is Black's, -1 if White's, 0 if shared. */
int playout_get_owner (const State *self, int vertex);
