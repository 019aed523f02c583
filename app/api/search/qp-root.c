#include "qp-root.h"

#define ASPIRATION_DEPTH 4

void
qp_root_reset (QpRoot *self)
{
  self->nodes = 0;
  self->stopped = self->partial = FALSE;
  self->should_stop = NULL;
  self->n_lines = 1;
  self->depth = self->n_moves = 0;
}

void
qp_root_add (QpRoot *self, QpMove move)
{
  g_return_if_fail (self->n_moves < QP_MAX_ROOT_MOVES);

  self->moves[self->n_moves++] = (QpRootMove){ .line = { 1, { move } } };
}

static gboolean
is_decisive (const QpRoot *self, int score)
{
  return ABS (score) >= self->decisive;
}

/* Misjudgement never hides a win or a loss that the search has seen. */
static int
add_bias (const QpRoot *self, int score, int bias)
{
  return is_decisive (self, score) ? score
                                   : CLAMP (score + bias, 1 - self->decisive, self->decisive - 1);
}

static void
promote (QpRoot *self, int from, int to)
{
  QpRootMove move = self->moves[from];

  memmove (self->moves + to + 1, self->moves + to, sizeof move * (gsize) (from - to));
  self->moves[to] = move;
}

/* Brings the best of the moves from @first on to that place. The bounds and the result include each
 * move's bias. */
static int
search_moves (QpRoot *self, int first, int depth, int alpha, int beta)
{
  int best = -QP_SCORE_INFINITE;

  for (int i = first; i < self->n_moves && best < beta; i++)
    {
      QpRootMove *move = &self->moves[i];
      int floor = add_bias (self, MAX (alpha, best), -move->bias), score;
      guint64 before = self->nodes;
      QpLine reply;

      reply.length = 0;
      score = self->score_move (self, move->line.moves[0], i - first, depth, floor,
                                MAX (add_bias (self, beta, -move->bias), floor + 1), &reply);
      move->nodes += self->nodes - before;
      if (self->stopped)
        break;

      best = MAX (best, add_bias (self, score, move->bias));
      if (score > floor)
        {
          move->score = score;

          /* Above the window there is no reply, and the search may stop before it has one. */
          if (best < beta || reply.length > 0 || is_decisive (self, score))
            qp_line_join (&move->line, move->line.moves[0], &reply);
          promote (self, i, first);
        }
    }
  return best;
}

static void
search_line (QpRoot *self, int first, int depth)
{
  int expected = add_bias (self, self->moves[first].score, self->moves[first].bias);
  int window = depth < ASPIRATION_DEPTH || is_decisive (self, expected)
                 ? 2 * QP_SCORE_INFINITE
                 : self->window + ABS (expected) / 16;
  int alpha = MAX (expected - window, -QP_SCORE_INFINITE),
      beta = MIN (expected + window, QP_SCORE_INFINITE);

  for (int shortening = 0; !self->stopped; window += window / 2)
    {
      int score = search_moves (self, first, MAX (depth - shortening, 1), alpha, beta);

      if (score <= alpha)
        {
          beta = is_decisive (self, score) ? beta : (alpha + beta) / 2 + 1;
          alpha = MAX (score - window, -QP_SCORE_INFINITE);
          shortening = 0;
        }
      else if (score >= beta)
        {
          beta =
            is_decisive (self, score) ? QP_SCORE_INFINITE : MIN (score + window, QP_SCORE_INFINITE);
          shortening = MIN (shortening + !is_decisive (self, score), 3);
        }
      else
        break;
    }
}

gboolean
qp_root_deepen (QpRoot *self)
{
  for (int line = 0; line < MIN (self->n_lines, self->n_moves) && !self->stopped; line++)
    {
      search_line (self, line, self->depth + 1);
      for (int i = line; i > 0 && !self->stopped && self->moves[i].score > self->moves[i - 1].score;
           i--)
        promote (self, i, i - 1);
    }
  self->depth += !self->stopped;
  return !self->stopped;
}
