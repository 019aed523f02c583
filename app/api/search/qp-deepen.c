#include "qp-root.h"

#define PROOF_DEPTHS 3

/* Most moves after the first are worse, which a null window shows soonest. */
static int
score_move (QpRoot *root, QpMove move, int place, int depth, int alpha, int beta, QpLine *reply)
{
  const QpDeepening *self = root->searcher;
  int score =
    self->score_move (self->engine, move, depth, alpha, place > 0 ? alpha + 1 : beta, reply);

  if (place > 0 && score > alpha && !self->meter->stopped)
    {
      reply->length = 0;
      score = self->score_move (self->engine, move, depth, alpha, beta, reply);
    }
  root->nodes = self->meter->nodes;
  root->stopped = self->meter->stopped;
  return score;
}

void
qp_deepen (const QpDeepening *self)
{
  /* A game may have more moves than a root has room for. They come last in it. */
  g_autofree QpRoot *root = g_malloc0 (
    sizeof *root + sizeof (QpRootMove) * (gsize) MAX (self->n_moves - QP_MAX_ROOT_MOVES, 0));
  QpRootMove *moves = root->moves;

  root->score_move = score_move;
  root->searcher = (gpointer) self;
  root->window = self->winrate_scale / 4 + 2;
  root->decisive = QP_SCORE_PROVEN + 1;
  root->partial = self->partial;
  for (; root->n_moves < self->n_moves; root->n_moves++)
    moves[root->n_moves].line = (QpLine){ 1, { self->moves[root->n_moves] } };
  qp_search_run (self->meter->search,
                 &(QpPlan){ sizeof (QpPlan), self->max_depth, .noise = self->noise,
                            .winrate_scale = self->winrate_scale, .proof_depths = PROOF_DEPTHS },
                 &root, 1);
}
