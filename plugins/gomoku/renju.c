#include "renju.h"

/* The cell just past the black row through @cell. */
static int
find_end (const Field *field, int cell, int step)
{
  return cell + step * (field_count_run (field, cell, step, BLACK) + 1);
}

/* At how many ends the row through the stone on @cell can become exactly five. */
static int
count_completions (const Field *field, int cell, int step)
{
  int count = 0;

  for (int sign = -1; sign <= 1; sign += 2)
    {
      int end = find_end (field, cell, sign * step);

      count += field->colors[end] == EMPTY && field_measure_row (field, end, step, BLACK) == 5;
    }
  return count;
}

static gboolean
is_straight_four (const Field *field, int cell, int step)
{
  return field_measure_row (field, cell, step, BLACK) == 4
         && count_completions (field, cell, step) == 2;
}

/* One line can hold two fours, as in X.XXX.X. A straight four is only one. */
static int
count_fours (const Field *field, int cell, int step)
{
  return is_straight_four (field, cell, step) ? 1 : count_completions (field, cell, step);
}

/* A three is a row that one more stone makes a straight four, without making five at the same time.
 * If @exact, that stone must itself be allowed, which is where the rule recurses. */
static gboolean
is_three (Field *field, int cell, int step, gboolean exact)
{
  for (int sign = -1; sign <= 1; sign += 2)
    {
      int end = find_end (field, cell, sign * step);
      gboolean straight;

      if (field->colors[end] != EMPTY)
        continue;

      field->colors[end] = BLACK;
      straight = is_straight_four (field, end, step);
      field->colors[end] = EMPTY;

      if (straight
          && (!exact
              || (field_find_five (field, end, BLACK) == 0 && find_foul (field, end) == FOUL_NONE)))
        return TRUE;
    }
  return FALSE;
}

static int
count_threes (Field *field, int cell, gboolean exact)
{
  int count = 0;

  for (int i = 0; i < 4 && count < 2; i++)
    count += is_three (field, cell, directions[i], exact);
  return count;
}

Foul
find_foul (Field *field, int cell)
{
  Foul foul = FOUL_NONE;
  int fours = 0;

  if (field_find_five (field, cell, BLACK) != 0)
    return FOUL_NONE;

  for (int i = 0; i < 4; i++)
    if (field_measure_row (field, cell, directions[i], BLACK) > 5)
      return FOUL_OVERLINE;

  field->colors[cell] = BLACK;
  for (int i = 0; i < 4; i++)
    fours += count_fours (field, cell, directions[i]);

  if (fours >= 2)
    foul = FOUL_DOUBLE_FOUR;
  else if (count_threes (field, cell, FALSE) >= 2 && count_threes (field, cell, TRUE) >= 2)
    foul = FOUL_DOUBLE_THREE;
  field->colors[cell] = EMPTY;
  return foul;
}
