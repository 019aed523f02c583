#include "order.h"

#include "exchange.h"
#include "network.h"

enum
{
  STAGE_FIRST,
  STAGE_FIND_CAPTURES,
  STAGE_CAPTURES,
  STAGE_FIND_QUIET,
  STAGE_QUIET,
  STAGE_LOSING,
};

static inline int
get_quiet_history (const Picker *self, Move move)
{
  int piece = self->board->squares[move_from (move)], to = point_of_square (move_to (move));

  return self->lessons->quiet[self->board->turn][point_of_square (move_from (move))][to]
         + self->sequels[0]->scores[piece][to] + self->sequels[1]->scores[piece][to]
         + self->sequels[2]->scores[piece][to] / 2;
}

static inline gint16 *
find_capture_history (const Picker *self, Move move)
{
  const guint8 *squares = self->board->squares;

  return &self->lessons->captures[squares[move_from (move)]][point_of_square (move_to (move))]
                                 [type_of (squares[move_to (move)])];
}

int
picker_get_history (const Picker *self, Move move)
{
  return self->board->squares[move_to (move)] != EMPTY ? *find_capture_history (self, move)
                                                       : get_quiet_history (self, move);
}

void
picker_teach (const Picker *self, Move move, int bonus)
{
  int piece = self->board->squares[move_from (move)], to = point_of_square (move_to (move));

  if (self->board->squares[move_to (move)] != EMPTY)
    {
      teach (find_capture_history (self, move), bonus);
      return;
    }
  teach (&self->lessons->quiet[self->board->turn][point_of_square (move_from (move))][to], bonus);
  for (int i = 0; i < N_SEQUELS; i++)
    teach (&self->sequels[i]->scores[piece][to], bonus);
}

static void
rank_captures (Picker *self)
{
  Move moves[MAX_MOVES];

  self->next = 0;
  self->count = generate_captures (self->board, moves);
  for (int i = 0; i < self->count; i++)
    self->ranked[i] = (piece_values[type_of (self->board->squares[move_to (moves[i])])] * 8
                       + *find_capture_history (self, moves[i]) / 4)
                        * 0x10000
                      + moves[i];
}

static void
rank_quiet_moves (Picker *self)
{
  Move moves[MAX_MOVES];

  self->next = 0;
  self->count = generate_quiet_moves (self->board, moves);
  for (int i = 0; i < self->count; i++)
    self->ranked[i] = get_quiet_history (self, moves[i]) / 2 * 0x10000 + moves[i];
}

/* One sweep with no branch carries the best to the front. */
static inline Move
take_best (Picker *self)
{
  gint32 best = self->ranked[self->next++];

  for (int i = self->next; i < self->count; i++)
    {
      gint32 other = self->ranked[i];

      self->ranked[i] = MIN (other, best);
      best = MAX (other, best);
    }
  return (Move) best;
}

static Move
next_sound_capture (Picker *self)
{
  while (self->next < self->count)
    {
      Move move = take_best (self);

      if (move == self->first)
        continue;
      if (exchange_reaches (self->board, move, -50))
        return move;
      self->losing[self->n_losing++] = move;
    }
  return 0;
}

static gboolean
is_quiet_move (const Picker *self, Move move)
{
  return move != 0 && self->board->squares[move_to (move)] == EMPTY
         && can_reach (self->board, move);
}

Move
picker_next (Picker *self)
{
  Move move;

  switch (self->stage)
    {
    case STAGE_FIRST:
      self->stage++;
      if (self->first != 0 && can_reach (self->board, self->first)
          && (!self->no_quiet || self->board->squares[move_to (self->first)] != EMPTY))
        return self->first;
      G_GNUC_FALLTHROUGH;
    case STAGE_FIND_CAPTURES:
      self->stage++;
      rank_captures (self);
      G_GNUC_FALLTHROUGH;
    case STAGE_CAPTURES:
      if ((move = next_sound_capture (self)) != 0)
        return move;
      self->stage++;
      if (!self->no_quiet && self->killer != self->first && is_quiet_move (self, self->killer))
        return self->killer;
      G_GNUC_FALLTHROUGH;
    case STAGE_FIND_QUIET:
      self->stage++;
      if (!self->no_quiet)
        rank_quiet_moves (self);
      G_GNUC_FALLTHROUGH;
    case STAGE_QUIET:
      while (!self->no_quiet && self->next < self->count)
        if ((move = take_best (self)) != self->first && move != self->killer)
          return move;
      self->stage++;
      self->next = 0;
      G_GNUC_FALLTHROUGH;
    default:
      return self->next < self->n_losing ? self->losing[self->next++] : 0;
    }
}

void
picker_keep_checks (Picker *self)
{
  int general = self->board->generals[qp_side_other (self->board->turn)], count = self->next;

  if (self->stage != STAGE_QUIET)
    {
      self->no_quiet = TRUE;
      return;
    }

  for (int i = self->next; i < self->count; i++)
    {
      Move move = (Move) self->ranked[i];

      self->ranked[count] = self->ranked[i];
      count += may_check (general, move);
    }
  self->count = count;
}

gboolean
picker_is_losing (const Picker *self)
{
  return self->stage == STAGE_LOSING;
}
