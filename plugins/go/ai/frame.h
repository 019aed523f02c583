/* Makes a local fight the whole game, by settling the rest of the board. */
#pragma once

#include "goban.h"

/* Columns and rows, both ends included. */
typedef struct
{
  int left, top, right, bottom;
} Box;

/* In lines: 0 inside. */
static inline int
box_get_distance (Box box, int column, int row)
{
  int across = MAX (box.left - column, column - box.right);
  int down = MAX (box.top - row, row - box.bottom);

  return MAX (MAX (across, down), 0);
}

/* A board on which the stones in a box stand so many columns and rows from where they were. */
typedef struct
{
  QpGrid grid;
  Box box; /* on the board that they come from */
  int across, down;
  int color;     /* of the wall around them, which has eyes behind it */
  int thickness; /* at least 3. Further out, all is the other side's, alive too */
} Frame;

/* Fails if that leaves a chain with no liberty. */
gboolean frame_apply (const Frame *self, const Goban *source, Goban *framed);
