#include "patterns.h"

typedef struct
{
  guint8 colors[LONG_REACH];
} Half;

/* A pattern is named for the best that one more stone makes of it. That stone's window has a higher
 * number, and is known. */
static Pattern
classify (const Patterns *self, Rule rule, int window, const Half *const halves[2], int color)
{
  gboolean bound = rule == RULE_RENJU && color == BLACK;
  Pattern best = PATTERN_DEAD;
  int length = 1, n_fives = 0;

  for (int side = 0; side < 2; side++)
    for (int i = 0; i < self->reach && halves[side]->colors[i] == color; i++)
      length++;
  if (length >= 5)
    return is_winning_length (rule, color, length) ? PATTERN_FIVE
           : bound                                 ? PATTERN_FOUL
                                                   : PATTERN_DEAD;

  for (int side = 0; side < 2; side++)
    for (int i = 0; i < SHORT_REACH; i++)
      if (halves[side]->colors[i] == EMPTY)
        {
          Pattern next = patterns_read (
            self, window + weigh_stone (self->reach, side ? i + 1 : -i - 1, color), color);

          n_fives += next == PATTERN_FIVE;
          best = next == PATTERN_FOUL ? best : MAX (best, next);
        }

  if (n_fives > 1)
    return bound && length < 4 ? PATTERN_FOUL : PATTERN_OPEN_FOUR;
  if (n_fives == 1)
    return PATTERN_FOUR;
  return best >= PATTERN_TWO ? best - 2 : PATTERN_DEAD;
}

static Patterns *
make_patterns (Rule rule)
{
  int reach = rule == RULE_FREESTYLE ? SHORT_REACH : LONG_REACH, n_halves = count_halves (reach);
  Patterns *self = g_malloc0 (sizeof (Patterns) + (gsize) (2 * n_halves * n_halves));
  g_autofree Half *halves = g_new0 (Half, n_halves);

  self->reach = reach;
  self->urgent = self->windows + n_halves * n_halves;
  for (int half = 0; half < n_halves; half++)
    spell_half (half, reach, halves[half].colors);
  for (int before = n_halves - 1; before >= 0; before--)
    for (int after = n_halves - 1; after >= 0; after--)
      {
        const Half *const both[] = { &halves[before], &halves[after] };
        int window = before * n_halves + after;

        self->windows[window] = after > before
                                  ? self->windows[after * n_halves + before]
                                  : (guint8) (classify (self, rule, window, both, BLACK)
                                              | classify (self, rule, window, both, WHITE) << 4);
        for (int color = BLACK; color <= WHITE; color++)
          if (patterns_read (self, window, color) >= PATTERN_OPEN_THREE)
            self->urgent[window] |= self->windows[window] & (color == BLACK ? 0x0f : 0xf0);
      }
  return self;
}

const Patterns *
patterns_get (Rule rule)
{
  static Patterns *tables[RULE_RENJU + 1];
  static GMutex lock;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  if (tables[rule] == NULL)
    tables[rule] = make_patterns (rule);
  return tables[rule];
}
