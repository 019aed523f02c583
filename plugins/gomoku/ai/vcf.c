#include "vcf.h"

#define MAX_TRIES                                                                                  \
  160 /* fours in one search, which leaves a thicket of them to the caller's table */

typedef struct
{
  Threats *threats;
  QpRoot *meter;
  Chain *chain;
  int max_length;
  int tries;
} Hunt;

static gboolean go_on (Hunt *self, int length);

/* Plays the four on @cell and the one answer to it, and goes on from there. */
static gboolean
try_four (Hunt *self, int length, int cell)
{
  Threats *threats = self->threats;
  const Cells *fives = threats_get (threats, threats->color, THREAT_FIVE);
  gboolean won = TRUE;
  int block;

  if (!threats_allow (threats, cell, threats->color) || ++self->tries > MAX_TRIES
      || qp_root_tick (self->meter))
    return FALSE;

  threats_play (threats, cell);
  block = cells_get_first (fives);
  self->chain->cells[length] = (guint16) cell;
  self->chain->length = length + 1;
  if (!cells_are_several (fives) && threats_allow (threats, block, threats->color))
    {
      won = length < self->max_length;
      if (won)
        {
          threats_play (threats, block);
          self->chain->cells[length + 1] = (guint16) block;
          won = go_on (self, length + 2);
          threats_take_back (threats);
        }
    }
  threats_take_back (threats);
  return won;
}

/* A four leads on only if it makes a three too, or might force Black onto a forbidden point. */
static gboolean
is_promising (const Threats *threats, int cell)
{
  int n_lines = 0;

  for (int i = 0; i < 4; i++)
    n_lines += threats_get_pattern (threats, cell, i, threats->color) >= PATTERN_THREE;
  return n_lines > 1 || threats_bind (threats, other_color (threats->color));
}

static gboolean
are_in_line (int cell, int other)
{
  int down = ABS (row_of (cell) - row_of (other)), across = ABS (cell % STRIDE - other % STRIDE);

  return MAX (down, across) <= SHORT_REACH && (down == 0 || across == 0 || down == across);
}

/* Later fours are looked for only in line with the last, which keeps unrelated ones from being
 * tried in every order. Those that make an open three come first. */
static gboolean
try_fours (Hunt *self, int length)
{
  Threats *threats = self->threats;
  guint16 fours[MAX_POINTS];
  int count = cells_list (threats_get (threats, threats->color, THREAT_FOUR), fours), n_later = 0;

  for (int i = 0; i < count; i++)
    if (threats_count (threats, fours[i], threats->color, TALLY_THREE) > 0)
      {
        if (try_four (self, length, fours[i]))
          return TRUE;
      }
    else if ((length == 0 || are_in_line (fours[i], self->chain->cells[length - 2]))
             && is_promising (threats, fours[i]))
      fours[n_later++] = fours[i];

  for (int i = 0; i < n_later; i++)
    if (try_four (self, length, fours[i]))
      return TRUE;
  return FALSE;
}

/* An answer that is itself a four must be answered, and only by another four. */
static gboolean
go_on (Hunt *self, int length)
{
  Threats *threats = self->threats;
  const Cells *dangers = threats_get (threats, other_color (threats->color), THREAT_FIVE);
  int cell = cells_get_first (dangers);

  if (cell != 0)
    return !cells_are_several (dangers)
           && threats_count (threats, cell, threats->color, TALLY_FOUR) > 0
           && try_four (self, length, cell);
  if ((cell = threats_find_double_four (threats)) == 0)
    return try_fours (self, length);

  self->chain->cells[length] = (guint16) cell;
  self->chain->length = length + 1;
  return TRUE;
}

int
find_chain (Threats *threats, QpRoot *meter, int max_fours, Chain *chain)
{
  return go_on (&(Hunt){ threats, meter, chain, 2 * max_fours }, 0) ? chain->length + 2 : 0;
}

static void
add_fours (const Threats *threats, int color, Cells *cells)
{
  for (Threat threat = THREAT_FOUR; threat <= THREAT_FIVE; threat++)
    cells_join (cells, threats_get (threats, color, threat));
}

/* Adds @cell, and each point where a stone of @color on it would go on to make five. */
static void
add_completions (const Threats *threats, int cell, int color, Cells *cells)
{
  const Patterns *patterns = threats->patterns;

  cells_add (cells, cell);
  for (int i = 0; i < 4; i++)
    if (threats_get_pattern (threats, cell, i, color) >= PATTERN_FOUR)
      for (int offset = -SHORT_REACH; offset <= SHORT_REACH; offset++)
        if (offset != 0 && threats->field.colors[cell + offset * directions[i]] == EMPTY
            && patterns_read (
                 patterns, threats->windows[i][cell] + weigh_stone (patterns->reach, offset, color),
                 color)
                 == PATTERN_FIVE)
          cells_add (cells, cell + offset * directions[i]);
}

/* A quiet defence must spoil every double four. */
static gboolean
defend_against_threes (Threats *threats, int enemy, Cells *defences)
{
  guint16 points[MAX_POINTS];
  gboolean found = FALSE;

  for (int i = cells_list (threats_get (threats, enemy, THREAT_DOUBLE_FOUR), points); i-- > 0;)
    if (!threats_doubt (threats, points[i], enemy) && threats_allow (threats, points[i], enemy))
      {
        Cells spoilers = { 0 };

        add_completions (threats, points[i], enemy, &spoilers);
        if (found)
          cells_keep (defences, &spoilers, TRUE);
        else
          *defences = spoilers;
        found = TRUE;
      }
  if (found)
    add_fours (threats, threats->color, defences);
  return found;
}

/* A defence takes a point that the chain needs, or makes a four, at once or with the answers. That
 * does not hold where the chain leans on what is forbidden, which any stone may change. */
static gboolean
defend_against_chain (Threats *threats, const Chain *chain, Cells *defences)
{
  int attacker = threats->color, last = chain->cells[chain->length - 1];
  gboolean sound = TRUE;

  *defences = (Cells){ 0 };
  for (int i = 0; i < chain->length; i++)
    {
      if (i % 2 == 0)
        {
          add_fours (threats, other_color (attacker), defences);
          sound = sound && !threats_doubt (threats, chain->cells[i], attacker);
        }
      cells_add (defences, chain->cells[i]);
      if (i + 1 < chain->length)
        threats_play (threats, chain->cells[i]);
    }
  sound = sound && cells_have (threats_get (threats, attacker, THREAT_DOUBLE_FOUR), last);
  add_completions (threats, last, attacker, defences);
  for (int i = 1; i < chain->length; i++)
    threats_take_back (threats);
  return sound;
}

int
find_defences (Threats *threats, QpRoot *meter, int max_fours, Cells *defences)
{
  Chain chain;
  int plies;

  if (defend_against_threes (threats, other_color (threats->color), defences))
    return 4;
  if (max_fours == 0)
    return 0;

  threats_pass (threats);
  plies = find_chain (threats, meter, max_fours, &chain);
  plies = plies > 0 && defend_against_chain (threats, &chain, defences) ? plies + 1 : 0;
  threats_pass (threats);
  return plies;
}
