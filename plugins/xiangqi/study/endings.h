/* Playing an ending out against the tables, within the rules of repetition and of sixty moves. */
#pragma once

#include "endgames/prober.h"
#include "rules.h"

/* One with the tables of @board, which are worked out if that takes only seconds. */
Prober *open_tables (const Board *board);

/* Positive if the side to move wins, and greater the sooner; negative if it loses; 0 for a draw, or
 * if there is no table. @position has a legal move, and @move gets the best. */
int rate_ending (Prober *prober, const QpPosition *position, Move *move);

/* In a drawn @position, the move that leaves the other side the most ways to go wrong. */
Move find_hardest_try (Prober *prober, const QpPosition *position);
