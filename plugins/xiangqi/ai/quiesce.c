/* Quiescence: only captures, or every answer to a check, until the position is calm. */
#include "exchange.h"
#include "search.h"

#define DELTA_MARGIN 140

static int
try_captures (Searcher *self, int plies_left, int alpha, int beta, int best, QpEntry *entry)
{
  int standing = best, original_alpha = alpha;
  Picker picker;

  searcher_start_picker (self, &picker, (Move) entry->move, !self->frame->check);
  entry->move = 0;
  for (Move move; best < beta && (move = picker_next (&picker)) != 0;)
    {
      int gain = piece_values[type_of (self->board.squares[move_to (move)])], score;

      alpha = MAX (alpha, best);
      if (best > -SCORE_RULING && picker_is_losing (&picker))
        break;
      if (!self->frame->check && standing + gain + DELTA_MARGIN <= alpha
          && !searcher_may_check (self, move))
        {
          best = MAX (best, standing + gain + DELTA_MARGIN);
          continue;
        }
      if (is_overlooked (self, move) || !searcher_allows (self, move))
        continue;

      searcher_enter (self, move);
      score = -quiesce (self, plies_left - 1, -beta, -alpha);
      searcher_leave (self);
      if (self->root.stopped)
        return 0;

      best = MAX (best, score);
      picker.no_quiet |= best > -SCORE_RULING;
      if (score > alpha)
        {
          entry->move = move;
          if (beta - original_alpha > 1)
            searcher_adopt_line (self, move);
        }
    }

  entry->depth = 0;
  entry->score = best;
  entry->bounds = best >= beta ? QP_BOUND_AT_LEAST : QP_BOUND_AT_MOST;
  qp_table_write (self->table, self->board.key, self->ply, entry);
  return best;
}

int
quiesce (Searcher *self, int plies_left, int alpha, int beta)
{
  QpEntry entry = { .evaluation = NO_EVALUATION };
  int best = self->ply - QP_SCORE_WIN, score;

  self->frame->line_length = 0;
  if (qp_root_tick (&self->root))
    return 0;
  if (self->ply > 0 && searcher_is_settled (self, &score))
    return score;
  if (self->ply >= MAX_PLY - 1 || (plies_left <= 0 && !self->frame->check))
    return searcher_evaluate (self);
  if (qp_table_read (self->table, self->board.key, self->ply, &entry) && beta - alpha == 1
      && entry_improves (&entry, beta))
    return entry.score;

  if (!self->frame->check)
    {
      if (entry.evaluation == NO_EVALUATION)
        entry.evaluation = searcher_evaluate (self);
      best = searcher_correct (self, entry.evaluation);
      if (!is_decisive (entry.score) && entry_improves (&entry, best))
        best = entry.score;
      if (best >= beta)
        return best;
    }
  return try_captures (self, plies_left, alpha, beta, best, &entry);
}
