/* Games as games.py writes them. Each is a line of numbers: the size, how many handicap stones,
 * then points counted row by row, those stones first. A pass is one past the last point. */
#pragma once

#include "ai/network.h"

typedef struct
{
  int size, n_handicap, n_moves;
  guint16 points[];
} Game;

/* These end the program if they fail. With no @path, the network is Qipan's large one. */
GPtrArray *read_games (const char *path);
Network *open_network (const char *path);

/* The position before move @turn, counted from 0. Returns that move, or -1 after the last. */
int game_replay (const Game *self, int turn, State *state);
