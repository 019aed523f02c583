#include "order.h"

#include "evaluate.h"

enum
{
  HISTORY_LIMIT = 1 << 14,
  KILLER_SCORE = 1 << 16,
  CAPTURE_SCORE = 1 << 18,
  FIRST_SCORE = 1 << 20,
};

static int
score_move (const Board *board, const Lessons *lessons, int ply, Move move)
{
  int piece = board->squares[move_from (move)];
  int victim = board->squares[move_to (move)];

  if (victim != EMPTY)
    return CAPTURE_SCORE + piece_values[type_of (victim)] * 16 - piece_values[type_of (piece)];
  if (move == lessons->killers[ply][0] || move == lessons->killers[ply][1])
    return KILLER_SCORE + (move == lessons->killers[ply][0]);
  return lessons->history[piece][move_to (move)];
}

void
picker_init (Picker *self, const Board *board, const Lessons *lessons, int ply, Move first,
             gboolean captures_only)
{
  self->next = 0;
  self->count =
    captures_only ? generate_captures (board, self->moves) : generate_moves (board, self->moves);
  for (int i = 0; i < self->count; i++)
    self->scores[i] =
      self->moves[i] == first ? FIRST_SCORE : score_move (board, lessons, ply, self->moves[i]);
}

Move
picker_next (Picker *self)
{
  int best = self->next;
  Move move;

  if (self->next >= self->count)
    return 0;

  for (int i = best + 1; i < self->count; i++)
    if (self->scores[i] > self->scores[best])
      best = i;

  move = self->moves[best];
  self->moves[best] = self->moves[self->next];
  self->scores[best] = self->scores[self->next];
  self->moves[self->next++] = move;
  return move;
}

void
picker_reward (const Picker *self, const Board *board, Lessons *lessons, int ply, int depth)
{
  Move best = self->moves[self->next - 1];
  int bonus = MIN (depth * depth * 8, HISTORY_LIMIT / 8);

  if (board->squares[move_to (best)] != EMPTY)
    return;

  if (lessons->killers[ply][0] != best)
    {
      lessons->killers[ply][1] = lessons->killers[ply][0];
      lessons->killers[ply][0] = best;
    }

  for (int i = 0; i < self->next; i++)
    {
      Move move = self->moves[i];
      int *history = &lessons->history[board->squares[move_from (move)]][move_to (move)];

      if (board->squares[move_to (move)] == EMPTY)
        *history += (move == best ? bonus : -bonus) - *history * bonus / HISTORY_LIMIT;
    }
}
