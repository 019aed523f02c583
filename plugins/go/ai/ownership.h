/* How firmly each point is held, gathered from several opinions. */
#pragma once

#include "network.h"

/* Black's share of each vertex, from 1 to -1. */
typedef struct
{
  float of[N_VERTICES];
} Holds;

static inline float
get_hold (const Holds *holds, int vertex, int color)
{
  return color == BLACK ? holds->of[vertex] : -holds->of[vertex];
}

void add_holds (Holds *holds, const State *state, const Opinion *opinion, float weight);

/* Marks, by point, the chains that are more the other side's than their own. */
void find_dead (const Holds *holds, const Goban *goban, guint8 *dead);
