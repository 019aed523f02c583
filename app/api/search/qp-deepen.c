#include "qp-deepen.h"

/* A further depth costs more than all before it, so none is begun after this share of the time. */
#define LAST_START 0.6

/* A win is only trusted to be the shortest once the search has gone this much deeper. */
#define WIN_CONFIRMATION 2

#define MAX_CANDIDATES 4

/* With one move to choose from, this is deep enough to say how the game stands. */
#define FORCED_MOVE_DEPTH 8

typedef struct
{
  QpLine line;
  int bias;
  int score; /* exact only for moves that led at some point of the last depth */
} RootMove;

/* Misjudgement never hides a win or a loss that the search has seen. */
static int
add_bias (int score, int bias)
{
  if (ABS (score) > QP_SCORE_PROVEN)
    return score;
  return CLAMP (score + bias, -QP_SCORE_PROVEN, QP_SCORE_PROVEN);
}

static QpCandidate
describe (const QpDeepening *self, const RootMove *move)
{
  QpCandidate candidate = { .length = move->line.length };
  memcpy (candidate.line, move->line.moves, sizeof candidate.line);
  qp_candidate_set_score (&candidate, move->score, self->winrate_scale);
  if (self->partial)
    candidate.mate = MAX (candidate.mate, 0);
  return candidate;
}

/* Searches each move once, bringing every new best to the front. Returns how many have led. */
static int
search_depth (const QpDeepening *self, RootMove *moves, int depth)
{
  int n_leaders = 0;

  for (int i = 0; i < self->n_moves; i++)
    {
      RootMove move = moves[i];
      QpMove played = move.line.moves[0];
      int alpha =
        i == 0 ? -QP_SCORE_INFINITE : add_bias (moves[0].score, moves[0].bias - move.bias);
      QpLine reply = { 0 };

      if (i > 0 && self->score_move (self->engine, played, depth, alpha, alpha + 1, &reply) <= alpha
          && !self->meter->stopped)
        continue;

      reply.length = 0;
      move.score = self->score_move (self->engine, played, depth, alpha, QP_SCORE_INFINITE, &reply);
      if (self->meter->stopped)
        break;

      if (move.score > alpha)
        {
          qp_line_join (&move.line, played, &reply);
          memmove (moves + 1, moves, sizeof *moves * (gsize) i);
          moves[0] = move;
          n_leaders++;
        }
    }
  return n_leaders;
}

static void
report (const QpDeepening *self, const RootMove *moves, int n_leaders, int depth)
{
  QpCandidate candidates[MAX_CANDIDATES];
  int count = MIN (n_leaders, MAX_CANDIDATES);

  for (int i = 0; i < count; i++)
    candidates[i] = describe (self, &moves[i]);
  qp_search_report (self->meter->search, depth, self->meter->nodes, candidates, count);
}

static gboolean
is_finished (const QpDeepening *self, int score, int depth)
{
  QpSearch *search = self->meter->search;

  if (self->meter->stopped || qp_search_should_stop (search, self->meter->nodes))
    return TRUE;
  if (self->n_moves == 1 && depth >= FORCED_MOVE_DEPTH)
    return TRUE;
  if (ABS (score) > QP_SCORE_PROVEN && depth >= QP_SCORE_WIN - ABS (score) + WIN_CONFIRMATION)
    return TRUE;
  return qp_search_get_limits (search)->nodes == 0 && qp_search_get_spent (search) > LAST_START;
}

void
qp_deepen (const QpDeepening *self)
{
  QpRandom *random = qp_search_get_random (self->meter->search);
  g_autofree RootMove *moves = NULL;

  g_return_if_fail (self->n_moves > 0);

  moves = g_new0 (RootMove, self->n_moves);
  for (int i = 0; i < self->n_moves; i++)
    {
      moves[i].line = (QpLine){ 1, { self->moves[i] } };
      /* Two draws, so that small errors are commoner than large ones. */
      moves[i].bias = qp_random_below (random, self->noise + 1);
      moves[i].bias -= qp_random_below (random, self->noise + 1);
    }
  report (self, moves, 1, 0);

  for (int depth = 1; depth <= self->max_depth; depth++)
    {
      int n_leaders = search_depth (self, moves, depth);

      if (n_leaders > 0)
        report (self, moves, n_leaders, depth);
      if (is_finished (self, moves[0].score, depth))
        break;
    }
}
