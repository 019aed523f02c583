#include "opening.h"

#include <glib/gi18n-lib.h>

const QpChoice opening_choices[] = {
  [OPENING_FREE] = { "free", N_ ("Free") },
  [OPENING_SWAP2] = { "swap2", N_ ("Swap2") },
  [OPENING_TARAGUCHI] = { "taraguchi", N_ ("Taraguchi-10") },
  { NULL },
};

void
opening_init (Opening *self, OpeningRule rule)
{
  *self = (Opening){ rule, rule == OPENING_FREE ? STAGE_OVER : STAGE_PLACING };
}

int
opening_get_reach (const Opening *self, const Field *field)
{
  gboolean bounded = self->rule == OPENING_TARAGUCHI
                     && (self->stage == STAGE_PLACING || self->stage == STAGE_DECIDING);

  return bounded && field_count_stones (field) < 5 ? field_count_stones (field) : -1;
}

/* Whether some turn or reflection keeps the stones as they are, and takes @cell to @other. Its
 * centre is the stones' own, wherever they stand. */
static gboolean
are_symmetric (const Field *field, int cell, int other)
{
  for (int symmetry = 1; symmetry < 8; symmetry++)
    {
      gboolean keeps = TRUE;

      for (QpPoint point = 0; keeps && point < qp_grid_count (field->grid); point++)
        {
          int from = field_cell (field, point);
          Offset offset = turn_offset (get_offset (cell, from), symmetry);

          keeps = field->colors[from] == EMPTY
                  || field_get_beside (field, other, offset) == field->colors[from];
        }
      if (keeps)
        return TRUE;
    }
  return FALSE;
}

static const char *
check_point (const Opening *self, const Field *field, int cell)
{
  Offset offset = get_offset (field_get_centre (field), cell);
  int reach = opening_get_reach (self, field);

  if (reach >= 0 && MAX (ABS (offset.across), ABS (offset.down)) > reach)
    return reach == 0 ? N_ ("The first stone goes on the centre")
                      : N_ ("This stone must go inside the marked square");

  for (int i = 0; i < self->n_offers; i++)
    if (self->stage == STAGE_CHOOSING && cell == self->offers[i])
      return NULL;
    else if (self->stage == STAGE_OFFERING
             && (cell == self->offers[i] || are_symmetric (field, cell, self->offers[i])))
      return N_ ("That point or its mirror image is already on offer");
  return self->stage == STAGE_CHOOSING ? N_ ("Choose one of the ten points on offer") : NULL;
}

const char *
opening_check (const Opening *self, const Field *field, QpMove move)
{
  int n_stones = field_count_stones (field);

  if (qp_move_to (move) != QP_POINT_NONE)
    return self->stage == STAGE_OVER
             ? NULL
             : check_point (self, field, field_cell (field, qp_move_to (move)));
  if (self->stage == STAGE_DECIDING
      && (move == MOVE_SWAP
          || (move == MOVE_TWO_MORE && self->rule == OPENING_SWAP2 && n_stones == 3)
          || (move == MOVE_OFFER_TEN && self->rule == OPENING_TARAGUCHI && n_stones == 4)))
    return NULL;
  return N_ ("The opening rule does not allow that now");
}

static void
advance_swap2 (Opening *self, int n_stones, QpMove move)
{
  if (move == MOVE_TWO_MORE)
    self->stage = STAGE_PLACING;
  else if (self->stage == STAGE_DECIDING)
    self->stage = STAGE_OVER;
  else if (n_stones == 3 || n_stones == 5)
    self->stage = STAGE_DECIDING;
  else
    self->swapped = !self->swapped;
}

static void
advance_taraguchi (Opening *self, const Field *field, QpMove move)
{
  int n_stones = field_count_stones (field);

  if (move == MOVE_OFFER_TEN)
    self->stage = STAGE_OFFERING;
  else if (move == MOVE_SWAP)
    self->stage = n_stones < 5 ? STAGE_PLACING : STAGE_OVER;
  else if (self->stage == STAGE_OFFERING)
    {
      self->offers[self->n_offers++] = field_cell (field, qp_move_to (move));
      self->stage = self->n_offers < N_OFFERS ? STAGE_OFFERING : STAGE_CHOOSING;
      self->swapped ^= self->stage == STAGE_CHOOSING;
    }
  else
    {
      self->swapped ^= self->stage == STAGE_CHOOSING;
      self->stage = self->stage == STAGE_CHOOSING || n_stones > 5 ? STAGE_OVER : STAGE_DECIDING;
    }
}

void
opening_advance (Opening *self, const Field *field, QpMove move)
{
  self->swapped ^= move == MOVE_SWAP;
  if (self->stage != STAGE_OVER && self->rule == OPENING_SWAP2)
    advance_swap2 (self, field_count_stones (field), move);
  else if (self->stage != STAGE_OVER)
    advance_taraguchi (self, field, move);
}

const char *
opening_get_prompt (const Opening *self, const Field *field)
{
  int n_stones = field_count_stones (field);

  if (self->stage == STAGE_OVER)
    return NULL;
  if (self->stage == STAGE_OFFERING)
    return N_ ("Offer ten points for the fifth stone");
  if (self->stage == STAGE_CHOOSING)
    return N_ ("Choose Black’s fifth stone, then play White");
  if (self->stage == STAGE_DECIDING)
    return N_ ("Play to keep this colour, or swap");
  if (self->rule == OPENING_TARAGUCHI)
    return n_stones == 0 ? N_ ("The first stone goes on the centre")
                         : N_ ("This stone must go inside the marked square");
  return n_stones < 3 ? N_ ("Place three stones; the other player then chooses a colour")
                      : N_ ("Place two stones; the other player then chooses a colour");
}
