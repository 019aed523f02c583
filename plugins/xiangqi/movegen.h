/* How the pieces move. */
#pragma once

#include "attacks.h"

/* Two chariots and two cannons have 17 moves each; all sixteen pieces have at most 119.
 * A list has room for one more, which the generator writes and then does not count. */
enum
{
  MAX_MOVES = 128
};

/* Moves that follow the pieces' rules but may leave the general attacked. Each returns how many. */
int generate_captures (const Board *board, Move *moves);
int generate_quiet_moves (const Board *board, Move *moves);
int generate_moves (const Board *board, Move *moves);

/* Whether @move, which is between two squares of the board, is one of those. */
gboolean can_reach (const Board *board, Move move);

/* Whether such a move leaves its own general safe. @board is changed, and changed back. */
gboolean is_safe (Board *board, Move move);

int generate_legal_moves (const Board *board, Move *moves);
gboolean is_legal (const Board *board, Move move);
