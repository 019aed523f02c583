/* Exact searches for a win of material, which try every defence to a fixed depth. */
#pragma once

#include "position.h"

/* As players count, so that a horse for a cannon is an even trade. */
static const int piece_points[N_TYPES] = {
  [ADVISOR] = 2, [ELEPHANT] = 2, [HORSE] = 4, [CHARIOT] = 9, [CANNON] = 4, [SOLDIER] = 1,
};

/* By how many points @side leads. */
int count_lead (const Board *board, QpSide side);

/* The fewest moves, up to @limit, in which @solver mates or gets a @lead that lasts; or -1. It is 0
 * if the solver has just done so. A lead lasts if no move, followed by a check or a capture and any
 * exchange, takes it away. The first two checks of the other side cost the solver no move.
 *
 * @move may be NULL. It gets the solver's best move, or a defence that holds, or else 0. */
int find_gain (const Board *board, QpSide solver, int lead, int limit, Move *move);
