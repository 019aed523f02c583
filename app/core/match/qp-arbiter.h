/* Who decides how a match stands and what becomes of a player's commands: the rules here
 * (qp-local-arbiter.h), or a referee elsewhere (qp-remote-arbiter.h). */
#pragma once

#include "qp-status.h"

typedef enum
{
  QP_COMMAND_MOVE, /* with the QpMove */
  QP_COMMAND_UNDO,
  QP_COMMAND_RESIGN,
  QP_COMMAND_TOGGLE_DEAD, /* with the QpPoint */
  QP_COMMAND_ACCEPT_SCORE,
  QP_COMMAND_RESUME_PLAY,
} QpCommand;

typedef struct QpArbiter QpArbiter;

/* The first member of each kind. */
struct QpArbiter
{
  /* Writes how the game stands at the cursor into the status that the arbiter was made with. What
   * that takes time for is done until @work is cancelled, and not at all if it is NULL. */
  void (*judge) (QpArbiter *self, GCancellable *work);

  /* Why nobody here may move, whatever the rules say; or NULL. */
  const char *(*get_turn_refusal) (QpArbiter *self);
  gboolean (*can_undo) (QpArbiter *self);
  gboolean (*can_resign) (QpArbiter *self);

  /* Fails only for an illegal move. */
  gboolean (*obey) (QpArbiter *self, QpCommand command, guint number, GError **error);
};
