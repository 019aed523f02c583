/* How the pieces move, and when a general is attacked. */
#pragma once

#include "position.h"

/* Two chariots and two cannons have 17 moves each; all sixteen pieces have at most 119. */
enum
{
  MAX_MOVES = 128
};

extern const int straight_steps[4];

/* Moves that follow the pieces' rules but may leave the general attacked. Returns how many. */
int generate_moves (const Board *board, Move *moves);
int generate_captures (const Board *board, Move *moves);
int generate_legal_moves (const Board *board, Move *moves);

gboolean is_legal (const Board *board, Move move);
gboolean do_generals_face (const Board *board);

/* Facing generals count as check. */
gboolean is_in_check (const Board *board, QpSide side);
