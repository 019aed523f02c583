/* What a stone would make along one line: a table of every window, for each rule. */
#pragma once

#include "windows.h"

/* Up to the fours, each is one stone short of the pattern two places on. */
typedef enum
{
  PATTERN_DEAD,
  PATTERN_ONE,
  PATTERN_OPEN_ONE,
  PATTERN_TWO,
  PATTERN_OPEN_TWO,
  PATTERN_THREE,
  PATTERN_OPEN_THREE,
  PATTERN_FOUR,
  PATTERN_OPEN_FOUR, /* two ways to make five */
  PATTERN_FIVE,
  PATTERN_FOUL, /* renju's overline, or two fours on the line */
  N_PATTERNS,
} Pattern;

typedef struct
{
  int reach;
  guint8 *urgent;   /* as `windows`, with all short of an open three as dead */
  guint8 windows[]; /* Black's pattern, and four bits above it White's */
} Patterns;

/* Any thread may call it. The table is made at the first call, and kept. */
const Patterns *patterns_get (Rule rule);

static inline Pattern
patterns_read (const Patterns *self, int window, int color)
{
  return self->windows[window] >> 4 * (color - BLACK) & 15;
}
