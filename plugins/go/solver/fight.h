/* Finds what a position's life and death is about: whose group, which stones, and how far it
 * reaches.
 */
#pragma once

#include "ai/frame.h"
#include "ai/network.h"
#include "arena.h"

typedef struct
{
  State state; /* a problem's is framed, and then has a board of its own */
  int shift;   /* from a vertex of the position to one of that */
  Box box;     /* of the position, that it shows */
  int defender;
  guint8 allowed[N_VERTICES]; /* where it may begin */
  guint8 places[N_VERTICES];  /* each a Place */
  guint8 wider[N_VERTICES];   /* the same with more room, which takes longer to read */
} LocalFight;

/* @region, by point, may be NULL, and @target PASS. Fails if no stones could be at stake. */
gboolean fight_find (LocalFight *self, Network *network, const State *state, const guint8 *region,
                     int target);

/* Gives the wider @places, with a gap wherever the defender could run on along the edge. Returns
 * whether there is one. */
gboolean fight_find_gaps (const LocalFight *self, guint8 *places);

/* The same as fight_find(), for a position that is no problem, however few its stones. */
gboolean fight_find_in_game (LocalFight *self, Network *network, const State *state,
                             const guint8 *region, int target);
