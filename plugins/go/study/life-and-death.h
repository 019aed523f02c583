/* Reads a local fight to its end: whether the chain of one stone is taken. A ko counts as failure
 * for the solver, whose opponent always has a threat. */
#pragma once

#include "goban.h"

#define MAX_AREA 40

typedef struct
{
  int target; /* a stone */
  int victim; /* its colour */
  int solver; /* the colour whose success is in question */
  int n_area; /* 0 in a chase, which is fought on the target's liberties until it has four */
  int area[MAX_AREA]; /* or else where a group must make two eyes or a seki */
} Fight;

/* As QpStudy.prove, with @color to move. A fight too long to read counts as lost. */
gboolean read_fight (const Fight *fight, const Goban *goban, int color, QpMove *move);
