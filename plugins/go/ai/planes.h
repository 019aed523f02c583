/* The network's inputs: 32 facts about each point, as the side to move sees it. */
#pragma once

#include "state.h"

/* Where there is a pair, the mover's comes first. */
enum
{
  PLANE_BOARD,
  PLANE_LEGAL,
  PLANE_STONE,                           /* a pair */
  PLANE_LIBERTIES = PLANE_STONE + 2,     /* a pair each for 1, 2, 3 and 4 */
  PLANE_LADDERED = PLANE_LIBERTIES + 8,  /* a pair */
  PLANE_SELF_ATARI = PLANE_LADDERED + 2, /* a pair: a stone here would have one liberty or none */
  PLANE_CRAMPED = PLANE_SELF_ATARI + 2,  /* a pair: it would have two */
  PLANE_ENCLOSED = PLANE_CRAMPED + 2,    /* a pair: empty, and only that side's stones around */
  PLANE_SAFE = PLANE_ENCLOSED + 2,       /* a pair: see safety.h */
  PLANE_RECENT = PLANE_SAFE + 2,         /* the last four moves */
  PLANE_KO = PLANE_RECENT + 4,
  PLANE_LADDER_MOVE,
  PLANE_BIG_CHAIN,
  PLANE_FIRST_LINE,
  PLANE_THIRD_LINE,
  PLANE_FOURTH_LINE,
  N_PLANES
};

G_STATIC_ASSERT (N_PLANES == 32);

/* Gives each point a bit for each plane. */
void fill_planes (const State *state, guint32 *planes);
