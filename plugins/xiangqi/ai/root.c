#include "root.h"

#include "search.h"

#define ASPIRATION_DEPTH 4
#define ASPIRATION_WINDOW 14

void
root_init (Root *self, Searcher *searcher, const QpPosition *position)
{
  QpEntry entry = { 0 };
  Picker picker;

  searcher_set_position (searcher, position);
  if (!searcher->frame->check)
    searcher->frame->evaluation = searcher_evaluate (searcher);
  self->searcher = searcher;
  self->n_lines = 1;
  self->depth = self->n_moves = 0;

  qp_table_read (searcher->table, position->board.key, 0, &entry);
  searcher_start_picker (searcher, &picker, (Move) entry.move, FALSE);
  for (Move move; (move = picker_next (&picker)) != 0;)
    if (searcher_allows (searcher, move))
      self->moves[self->n_moves++] = (RootMove){ .length = 1, .line = { move } };
}

void
root_remove (Root *self, Move move)
{
  for (int i = 0; i < self->n_moves; i++)
    if (self->moves[i].line[0] == move)
      self->moves[i] = self->moves[--self->n_moves];
}

/* Misjudgement never hides a win or a loss that the search has seen. */
static int
add_bias (int score, int bias)
{
  return is_decisive (score) ? score : CLAMP (score + bias, 1 - SCORE_RULING, SCORE_RULING - 1);
}

/* The bounds and the result include the move's bias. */
static int
score_move (Root *self, RootMove *move, int depth, int alpha, int beta, int place)
{
  Searcher *searcher = self->searcher;
  guint64 before = searcher->nodes;
  int floor = add_bias (alpha, -move->bias), score = floor + 1;

  searcher_enter (searcher, move->line[0]);
  if (place > 1 && depth >= 3 && searcher->frame->captured == EMPTY && !searcher->frame->check)
    score = -search (
      searcher,
      MAX (depth - 1 - (int) (g_bit_storage ((gulong) depth) * g_bit_storage ((gulong) place)) / 7,
           1),
      -floor - 1, -floor, TRUE);
  if (place > 0 && score > floor)
    score = -search (searcher, depth - 1, -floor - 1, -floor, TRUE);
  if (score > floor)
    score =
      -search (searcher, depth - 1, -MAX (add_bias (beta, -move->bias), floor + 1), -floor, FALSE);
  searcher_leave (searcher);
  move->nodes += searcher->nodes - before;
  return add_bias (score, move->bias);
}

static void
promote (Root *self, int from, int to, int score)
{
  const Frame *frame = self->searcher->frame;
  RootMove move = self->moves[from];

  searcher_adopt_line (self->searcher, move.line[0]);
  move.score = add_bias (score, -move.bias);
  move.length = MIN (frame->line_length, QP_MAX_LINE);
  memcpy (move.line, frame->line, sizeof (Move) * (gsize) move.length);
  memmove (self->moves + to + 1, self->moves + to, sizeof move * (gsize) (from - to));
  self->moves[to] = move;
}

/* Brings the best of the moves from @first on to that place. */
static int
search_moves (Root *self, int first, int depth, int alpha, int beta)
{
  int best = -QP_SCORE_INFINITE;

  for (int i = first; i < self->n_moves && best < beta; i++)
    {
      int score = score_move (self, &self->moves[i], depth, MAX (alpha, best), beta, i - first);

      if (self->searcher->stopped)
        break;
      if (score > MAX (alpha, best))
        promote (self, i, first, score);
      best = MAX (best, score);
    }
  return best;
}

static void
search_line (Root *self, int first, int depth)
{
  int expected = add_bias (self->moves[first].score, self->moves[first].bias);
  int window = depth < ASPIRATION_DEPTH || is_decisive (expected)
                 ? 2 * QP_SCORE_INFINITE
                 : ASPIRATION_WINDOW + ABS (expected) / 16;
  int alpha = MAX (expected - window, -QP_SCORE_INFINITE),
      beta = MIN (expected + window, QP_SCORE_INFINITE);

  for (int shortening = 0; !self->searcher->stopped; window += window / 2)
    {
      int score = search_moves (self, first, MAX (depth - shortening, 1), alpha, beta);

      if (score <= alpha)
        {
          beta = is_decisive (score) ? beta : (alpha + beta) / 2 + 1;
          alpha = MAX (score - window, -QP_SCORE_INFINITE);
          shortening = 0;
        }
      else if (score >= beta)
        {
          beta = is_decisive (score) ? QP_SCORE_INFINITE : score + window;
          shortening = MIN (shortening + !is_decisive (score), 3);
        }
      else
        break;
    }
}

gboolean
root_deepen (Root *self)
{
  self->searcher->root_depth = self->depth + 1;
  for (int line = 0; line < MIN (self->n_lines, self->n_moves) && !self->searcher->stopped; line++)
    {
      search_line (self, line, self->depth + 1);
      for (int i = line;
           i > 0 && !self->searcher->stopped && self->moves[i].score > self->moves[i - 1].score;
           i--)
        {
          RootMove better = self->moves[i];

          self->moves[i] = self->moves[i - 1];
          self->moves[i - 1] = better;
        }
    }
  self->depth += !self->searcher->stopped;
  return !self->searcher->stopped;
}
