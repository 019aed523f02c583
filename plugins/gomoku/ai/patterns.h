/* What a stone would make along one line, and along all four together, from tables. */
#pragma once

#include "field.h"

/* Each is one stone short of the pattern two places on. */
typedef enum
{
  PATTERN_UNKNOWN, /* not yet worked out */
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
  PATTERN_OVERLINE, /* one that does not win */
  N_PATTERNS,
} Pattern;

typedef enum
{
  THREAT_NONE,
  THREAT_THREE,
  THREAT_DOUBLE_THREE,
  THREAT_FOUR,
  THREAT_FOUR_THREE,
  THREAT_DOUBLE_FOUR, /* or an open one: it cannot be stopped */
  THREAT_FIVE,
  N_THREATS,
} Threat;

typedef struct
{
  gint16 worth;
  guint8 threat;
  guint8 suspect; /* renju might forbid it to Black */
} Prospect;

/* A window is the REACH cells on either side of a point, two bits each, the lowest first. */
enum
{
  REACH = 5,
  N_WINDOWS = 1 << (4 * REACH)
};

static inline int
window_shift (int offset)
{
  return 2 * (offset + REACH - (offset > 0));
}

typedef struct
{
  Rule rule;
  guint8 lines[2][N_WINDOWS]; /* for Black and White; filled as windows turn up */
  Prospect prospects[N_PATTERNS][N_PATTERNS][N_PATTERNS][N_PATTERNS];
} Patterns;

/* Free with g_free(). */
Patterns *patterns_new (Rule rule);
Pattern patterns_work_out (Patterns *self, guint32 window, int color);

static inline Pattern
patterns_get (Patterns *self, guint32 window, int color)
{
  Pattern pattern = self->lines[color - BLACK][window];

  return G_LIKELY (pattern != PATTERN_UNKNOWN) ? pattern : patterns_work_out (self, window, color);
}
