/* Reads whether stones on the open board can be taken: by ladders, nets, sacrifices and short
 * capturing races. They have escaped if that takes more than the goal's patience. */
#pragma once

#include "goal.h"

typedef struct
{
  int patience; /* the least that a capture needs */
  int nodes;
} ChaseCost;

/* With @color to move. @cost may be NULL. */
Verdict chase_read (const Goal *goal, const Goban *goban, int color, ChaseCost *cost);

/* Given that @verdict: the winner's plainest way, or the loser's hardest. Stones that are lost
 * struggle, or pass, until they are taken. NO_MOVE then, or once they are out of danger. */
int chase_choose (const Goal *goal, const Goban *goban, int color, Verdict verdict);

/* Whether the chain of @stone cannot gain liberties by running. */
gboolean chase_is_shut_in (const Goban *goban, int stone);
