#include "patterns.h"

static const int pattern_worths[N_PATTERNS] = {
  [PATTERN_TWO] = 1,   [PATTERN_OPEN_TWO] = 3,   [PATTERN_THREE] = 8, [PATTERN_OPEN_THREE] = 24,
  [PATTERN_FOUR] = 22, [PATTERN_OPEN_FOUR] = 40, [PATTERN_FIVE] = 60,
};

/* Lines that cross are worth more than their sum: each pair adds its product over this. */
#define CROSSING_DIVISOR 10

static int
get_color (guint32 window, int offset)
{
  return (int) (window >> window_shift (offset)) & 3;
}

static int
measure_row (guint32 window, int color)
{
  int length = 1;

  for (int sign = -1; sign <= 1; sign += 2)
    for (int i = 1; i <= REACH && get_color (window, sign * i) == color; i++)
      length++;
  return length;
}

/* A pattern is named for the best that one more stone makes of it. */
static Pattern
classify (Patterns *self, guint32 window, int color)
{
  int length = measure_row (window, color);
  Pattern best = PATTERN_DEAD;
  int n_fives = 0;

  if (length >= 5)
    return is_winning_length (self->rule, color, length) ? PATTERN_FIVE : PATTERN_OVERLINE;

  for (int offset = 1 - REACH; offset < REACH; offset++)
    if (offset != 0 && get_color (window, offset) == EMPTY)
      {
        Pattern next =
          patterns_get (self, window | (guint32) color << window_shift (offset), color);

        n_fives += next == PATTERN_FIVE;
        if (next != PATTERN_OVERLINE)
          best = MAX (best, next);
      }

  if (n_fives > 0)
    return n_fives > 1 ? PATTERN_OPEN_FOUR : PATTERN_FOUR;
  return best >= PATTERN_TWO ? best - 2 : PATTERN_DEAD;
}

Pattern
patterns_work_out (Patterns *self, guint32 window, int color)
{
  Pattern pattern = classify (self, window, color);

  self->lines[color - BLACK][window] = (guint8) pattern;
  return pattern;
}

static Threat
get_threat (const int *counts)
{
  if (counts[PATTERN_FIVE] > 0)
    return THREAT_FIVE;
  if (counts[PATTERN_OPEN_FOUR] > 0 || counts[PATTERN_FOUR] > 1)
    return THREAT_DOUBLE_FOUR;
  if (counts[PATTERN_FOUR] > 0)
    return counts[PATTERN_OPEN_THREE] > 0 ? THREAT_FOUR_THREE : THREAT_FOUR;
  return (Threat) MIN (counts[PATTERN_OPEN_THREE], THREAT_DOUBLE_THREE);
}

static Prospect
combine (const int *lines)
{
  int counts[N_PATTERNS] = { 0 };
  int sum = 0, crossings = 0;
  Threat threat;

  for (int i = 0; i < 4; i++)
    {
      counts[lines[i]]++;
      crossings += sum * pattern_worths[lines[i]];
      sum += pattern_worths[lines[i]];
    }

  threat = get_threat (counts);
  return (Prospect){
    .worth = (gint16) (sum + crossings / CROSSING_DIVISOR),
    .threat = (guint8) threat,
    .suspect = threat != THREAT_FIVE
               && (threat == THREAT_DOUBLE_FOUR || counts[PATTERN_OVERLINE] > 0
                   || counts[PATTERN_OPEN_THREE] > 1),
  };
}

Patterns *
patterns_new (Rule rule)
{
  Patterns *self = g_new0 (Patterns, 1);

  self->rule = rule;
  for (int a = 0; a < N_PATTERNS; a++)
    for (int b = 0; b < N_PATTERNS; b++)
      for (int c = 0; c < N_PATTERNS; c++)
        for (int d = 0; d < N_PATTERNS; d++)
          self->prospects[a][b][c][d] = combine ((int[]){ a, b, c, d });
  return self;
}
