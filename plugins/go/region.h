/* Connected parts of the board. */
#pragma once

#include "goban.h"

typedef struct
{
  guint16 vertices[MAX_POINTS];
  int size;
  int borders; /* a bit for each colour that it touches */
} Region;

/* Gathers all that is connected to @start through the colours whose bits are in @passable. */
void flood (const Goban *goban, int start, int passable, guint8 *seen, Region *region);
