/* What is known of endings beyond the tables: which material wins, and which only looks as if it
 * should. */
#pragma once

#include "endgames/prober.h"

enum
{
  ENDING_PIECES = 15, /* with more there is no ending to know of */
  WHOLE_LEAD = 16,
};

/* How much of its lead, of WHOLE_LEAD, @leader keeps where both sides have attackers. */
int find_lead_share (const Board *board, QpSide leader);

/* Guards matter little to a @side that faces no attackers, so the table of the ending without them
 * is nearly right. */
Value probe_without_guards (Prober *prober, const Board *board, QpSide side);

/* Corrects the network's @score, which is for the side to move. @prober may be NULL. */
int apply_theory (Prober *prober, const Board *board, int score);
