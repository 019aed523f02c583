/* Games played at sight: each move is drawn by the network's ratings, with no search. They have
 * the shapes of real games, and many more missed chances. Nobody makes a four, so all are left for
 * the solver. */
#include "compose.h"

#include <math.h>

#define TEMPERATURE 1.6

static int
draw_move (Composer *self, const Cells *cells)
{
  Threats *threats = &self->player->threats;
  double top = -G_MAXDOUBLE;
  Choices choices;
  int best = 0;

  choices_init (&choices, self->player, cells);
  for (int i = 0; i < choices.count; i++)
    {
      double luck = -log (-log (qp_random_unit (&self->random) + DBL_MIN));
      double worth = choices.ratings[i] + TEMPERATURE * VALUE_ONE * luck;

      if (worth > top && threats_allow (threats, choices.cells[i], threats->color))
        {
          top = worth;
          best = choices.cells[i];
        }
    }
  return best;
}

/* One of the 26 openings, in any orientation. */
static int
draw_opening_move (Composer *self, int reach)
{
  const Field *field = &self->player->threats.field;
  int cell;

  do
    {
      cell = field_get_centre (field) + qp_random_below (&self->random, 2 * reach + 1) - reach;
      cell += (qp_random_below (&self->random, 2 * reach + 1) - reach) * STRIDE;
    }
  while (field->colors[cell] != EMPTY);
  return cell;
}

/* Returns 0 once the game is decided. */
static int
choose_move (Composer *self)
{
  Searcher *player = self->player;
  Cells near, defences;
  int score, cell;

  if (player->ply < 3)
    return draw_opening_move (self, player->ply);
  if (searcher_is_settled (player, &score, &cell))
    return 0;

  threats_find_near (&player->threats, &near);
  if (find_defences (&player->threats, &player->root, 0, &defences) != 0)
    cells_keep (&near, &defences, TRUE);
  cells_keep (&near, threats_get (&player->threats, player->threats.color, THREAT_FOUR), FALSE);
  return draw_move (self, &near);
}

/* After it both sides have an attack, and the other is a move ahead. */
static int
choose_blunder (Composer *self)
{
  Threats *threats = &self->player->threats;
  guint16 cells[MAX_POINTS];
  Cells threes;

  threats_find_near (threats, &threes);
  for (int i = cells_list (&threes, cells); i-- > 0;)
    if (threats_count (threats, cells[i], threats->color, TALLY_THREE) == 0
        || threats_count (threats, cells[i], threats->color, TALLY_FOUR) > 0)
      cells_remove (&threes, cells[i]);
  return threes.used != 0 ? draw_move (self, &threes) : 0;
}

int
play_game (Composer *self, Rule rule, Turn *turns)
{
  int count = 0;
  Field field;

  field_init (&field, (QpGrid){ 15, 15 }, rule, NULL);
  searcher_set_position (self->player, &field, BLACK);
  for (int cell; count < MAX_GAME && (cell = choose_move (self)) != 0; count++)
    {
      Threats *threats = &self->player->threats;
      Chain chain;
      gboolean threatened = find_threatened_chain (threats, &chain) > 0;

      turns[count] = (Turn){ cell, network_evaluate (&self->player->network, threats), threatened,
                             threatened ? choose_blunder (self) : 0 };
      searcher_enter (self->player, cell);
    }
  return count;
}
