#include "vcf.h"

static int continue_vcf (Threats *threats, QpMeter *meter, int fours_left, int last, QpLine *line);

static QpMove
get_move (const Threats *threats, int cell)
{
  return qp_move_place (field_point (&threats->field, cell));
}

/* Plays the four on @cell and the one answer to it, and goes on from there. */
static int
try_four (Threats *threats, QpMeter *meter, int fours_left, int cell, QpLine *line)
{
  int attacker = threats->color;
  QpLine rest = { 0 }, answer = { 0 };
  int plies = 3;
  int block;

  if (threats_at (threats, cell, attacker).threat < THREAT_FOUR
      || !threats_allow (threats, cell, attacker))
    return 0;

  threats_play (threats, cell);
  block = threats_find (threats, attacker, THREAT_FIVE);
  if (threats_count (threats, attacker, THREAT_FIVE) == 1
      && threats_allow (threats, block, threats->color))
    {
      threats_play (threats, block);
      plies = continue_vcf (threats, meter, fours_left - 1, cell, &rest);
      plies += plies > 0 ? 2 : 0;
      threats_take_back (threats, block);
      qp_line_join (&answer, get_move (threats, block), &rest);
    }
  threats_take_back (threats, cell);

  if (plies > 0)
    qp_line_join (line, get_move (threats, cell), &answer);
  return plies;
}

/* Later fours are looked for only in line with the last, which keeps unrelated ones from being
 * tried in every order. */
static int
try_fours_near (Threats *threats, QpMeter *meter, int fours_left, int last, QpLine *line)
{
  int plies = 0;

  for (int i = 0; i < 4; i++)
    for (int offset = 1 - REACH; offset < REACH && plies == 0; offset++)
      if (threats->field.colors[last + offset * directions[i]] == EMPTY)
        plies = try_four (threats, meter, fours_left, last + offset * directions[i], line);
  return plies;
}

static int
continue_vcf (Threats *threats, QpMeter *meter, int fours_left, int last, QpLine *line)
{
  int attacker = threats->color, defender = other_color (attacker);
  int plies = 0;
  int cell;

  if (qp_meter_tick (meter) || fours_left < 0)
    return 0;

  /* A block that is itself a four must be answered, and only by another four. */
  if (threats_count (threats, defender, THREAT_FIVE) > 1)
    return 0;
  cell = threats_find (threats, defender, THREAT_FIVE);
  if (cell == 0)
    cell = threats_find (threats, attacker, THREAT_DOUBLE_FOUR);
  if (cell != 0)
    return try_four (threats, meter, fours_left, cell, line);

  if (threats_count (threats, attacker, THREAT_FOUR)
        + threats_count (threats, attacker, THREAT_FOUR_THREE)
      == 0)
    return 0;
  if (last != 0)
    return try_fours_near (threats, meter, fours_left, last, line);

  for (int i = 0; i < threats->n_cells && plies == 0; i++)
    if (threats->field.colors[threats->cells[i]] == EMPTY)
      plies = try_four (threats, meter, fours_left, threats->cells[i], line);
  return plies;
}

int
find_vcf (Threats *threats, QpMeter *meter, int max_fours, QpLine *line)
{
  return continue_vcf (threats, meter, max_fours, 0, line);
}
