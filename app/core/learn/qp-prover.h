/* Whether a puzzle can still be solved from some position. The calls block. */
#pragma once

#include "qp-player.h"

typedef struct
{
  const QpProps *root; /* with QS[], the goal is the plugin's; otherwise it is to win by force */
  QpSide solver;
  QpPlayer *engine;
  QpLimits limits;
  GCancellable *cancellable; /* or NULL */
} QpProver;

static inline gboolean
qp_prover_has_goal (const QpProver *self, const QpGame *game)
{
  return game->study->prove != NULL && qp_props_get (self->root, "QS") != NULL;
}

/* Gives the best @move for the side to move, unless that is NULL: QP_MOVE_NONE if nothing is left
 * to play for. */
gboolean qp_prove (const QpProver *self, QpOwnedPosition held, QpMove *move);
