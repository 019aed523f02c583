/* A game is a line of numbers: the size, how many handicap stones, then points counted row by row,
 * those stones first. A pass is one past the last point. */
#pragma once

#include "ai/planes.h"
#include "training.h"

/* Reads lines "GAME : TURN…", and writes the planes before each of those turns. */
void run_encode (char **arguments);

/* Writes games that the engine's network plays against itself. */
void run_play (char **arguments);

/* Reads planes, and writes the logits that the engine's network gives each point. */
void run_judge (char **arguments);
