#include "root.h"

#include "search.h"

#define ASPIRATION_WINDOW 14

static int
score_move (QpRoot *root, QpMove move, int place, int depth, int alpha, int beta, QpLine *reply)
{
  Searcher *self = root->searcher;
  int reduction = (int) (g_bit_storage ((gulong) depth) * g_bit_storage ((gulong) place)) / 7;
  int score = alpha + 1;

  searcher_enter (self, import_move (move));
  if (place > 1 && depth >= 3 && self->frame->captured == EMPTY && !self->frame->check)
    score = -search (self, MAX (depth - 1 - reduction, 1), -alpha - 1, -alpha, TRUE);
  if (place > 0 && score > alpha)
    score = -search (self, depth - 1, -alpha - 1, -alpha, TRUE);
  if (score > alpha)
    {
      score = -search (self, depth - 1, -beta, -alpha, FALSE);
      reply->length = MIN (self->frame->line_length, QP_MAX_LINE);
      for (int i = 0; i < reply->length; i++)
        reply->moves[i] = export_move (self->frame->line[i]);
    }
  searcher_leave (self);
  return score;
}

void
root_init (Searcher *self, const QpPosition *position)
{
  QpEntry entry = { 0 };
  Picker picker;

  qp_root_reset (&self->root);
  self->root.score_move = score_move;
  self->root.searcher = self;
  self->root.window = ASPIRATION_WINDOW;
  self->root.decisive = SCORE_RULING;
  searcher_set_position (self, position);
  if (!self->frame->check)
    self->frame->evaluation = searcher_evaluate (self);

  qp_table_read (self->table, position->board.key, 0, &entry);
  searcher_start_picker (self, &picker, (Move) entry.move, FALSE);
  for (Move move; (move = picker_next (&picker)) != 0;)
    if (searcher_allows (self, move))
      qp_root_add (&self->root, export_move (move));
}
