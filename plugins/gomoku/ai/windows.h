/* A window numbers what lies within some reach on either side of a point, along one line.
 * Each half has a digit in base 3 for each point before the edge, the nearest lowest, and is
 * counted after all the shorter halves. So a stone changes a window by a constant. */
#pragma once

#include "field.h"

enum
{
  SHORT_REACH = 4, /* enough to see a five */
  LONG_REACH = 5,  /* and that it is not six */
  N_SHORT_HALVES = 121,
  N_SHORT_WINDOWS = N_SHORT_HALVES * N_SHORT_HALVES,
};

static const int powers_of_three[] = { 1, 3, 9, 27, 81, 243, 729 };

/* How many halves have at most @length points. */
static inline int
count_halves (int length)
{
  return powers_of_three[length + 1] / 2;
}

/* What a stone of @color adds, at @offset from the window's point. */
static inline int
weigh_stone (int reach, int offset, int color)
{
  return color
         * (offset < 0 ? powers_of_three[-offset - 1] * count_halves (reach)
                       : powers_of_three[offset - 1]);
}

/* If @exchanged, as it would be with each stone of the other colour. */
static inline int
read_half (const Field *field, int cell, int step, int reach, gboolean exchanged)
{
  int length = 0, digits = 0;

  for (int color; length < reach && (color = field->colors[cell += step]) != WALL; length++)
    digits += powers_of_three[length] * (exchanged && color != EMPTY ? other_color (color) : color);
  return count_halves (length - 1) + digits;
}

static inline int
read_window (const Field *field, int cell, int step, int reach, gboolean exchanged)
{
  return read_half (field, cell, -step, reach, exchanged) * count_halves (reach)
         + read_half (field, cell, step, reach, exchanged);
}

/* Sets the colours of the @reach points of @half, the nearest first. */
static inline void
spell_half (int half, int reach, guint8 *colors)
{
  int length = 0;

  while (half >= count_halves (length))
    length++;
  half -= count_halves (length - 1);
  for (int i = 0; i < reach; i++, half /= 3)
    colors[i] = (guint8) (i < length ? half % 3 : WALL);
}
