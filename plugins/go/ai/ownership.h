/* How firmly each point is held, gathered from several opinions. */
#pragma once

#include "network.h"

/* Black's share of each vertex, from 1 to -1. */
typedef struct
{
  float of[N_VERTICES];
} Ownership;

static inline float
ownership_get (const Ownership *ownership, int vertex, int color)
{
  return color == BLACK ? ownership->of[vertex] : -ownership->of[vertex];
}

void ownership_add (Ownership *ownership, const State *state, const Opinion *opinion, float weight);

/* Marks, by point, the chains that are more the other side's than their own. */
void find_dead (const Ownership *ownership, const Goban *goban, guint8 *dead);
