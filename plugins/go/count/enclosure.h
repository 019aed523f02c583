/* The part of the board on which the life of one chain depends, cut off from the rest. */
#pragma once

#include "remains.h"

#define MAX_ENCLOSED_EMPTY 16

typedef struct
{
  /* Territory outside is filled in, and every chain that reaches outside is anchored. */
  Goban goban;
  int size;
  guint16 vertices[MAX_POINTS];
} Enclosure;

/* How much is taken for granted, to keep an enclosure small. */
typedef struct
{
  gboolean trusts_crowded; /* that a few liberties around dead stones are territory */
  int color;               /* whose chains are safe, ... */
  int enough_liberties;    /* ... if they have so many */
} Assumptions;

/* Marks, by vertex, the stones and territory of groups that have two eyes. The spaces beside the
 * chain of @stone do not count, unless that is PASS. */
void mark_living (const Goban *goban, const Remains *remains, int stone, gboolean trusts_crowded,
                  guint8 *living);

/* Fails if it would have more than MAX_ENCLOSED_EMPTY empty points. */
gboolean enclosure_init (Enclosure *self, const Goban *goban, const Remains *remains, int stone,
                         Assumptions assumptions);
