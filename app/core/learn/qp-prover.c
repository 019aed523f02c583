#include "qp-prover.h"

/* An engine proves its own wins more readily than its losses. So where the defence sees no loss,
 * its best move is made, and the attack is asked. */
gboolean
qp_prove (const QpProver *self, QpOwnedPosition held, QpMove *move)
{
  QpOutcome outcome = held.game->rules->get_outcome (held.position);
  g_auto (QpOwnedPosition) next = { NULL };
  QpReport report;
  const QpCandidate *best = report.candidates;

  if (qp_prover_has_goal (self, held.game))
    return held.game->study->prove (held.position, self->root, self->solver, move);

  if (move != NULL)
    *move = QP_MOVE_NONE;
  if (outcome.phase != QP_PHASE_PLAYING
      || !qp_player_think (self->engine, QP_BARE_HISTORY (held), &self->limits, self->cancellable,
                           NULL, NULL, &report, NULL))
    return outcome.phase == QP_PHASE_OVER && outcome.winner == self->solver;

  if (move != NULL)
    *move = best->line[0];
  if (held.game->rules->get_turn (held.position) == self->solver)
    return best->mate > 0;
  if (best->mate != 0)
    return best->mate < 0;

  next = qp_owned_position_copy (held.game, held.position);
  return qp_game_play (next.game, next.position, best->line[0], NULL)
         && qp_prove (self, next, NULL);
}
