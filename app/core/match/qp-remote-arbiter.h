/* The arbiter of a game that is refereed elsewhere. It passes each command on, and makes the record
 * follow the states that come back. */
#pragma once

#include "qp-arbiter.h"
#include "qp-game-clock.h"
#include "qp-remote-state.h"
#include "qp-seats.h"

typedef struct QpRemoteArbiter QpRemoteArbiter;
typedef void (*QpCommandFunc) (gpointer user_data, QpCommand command, guint number);

/* It borrows all that it is given. A spectator's commands do not reach @send. */
QpRemoteArbiter *qp_remote_arbiter_new (QpRecord *record, QpSeats *seats, QpGameClock *clock,
                                        QpStatus *status, QpCommandFunc send, gpointer user_data);
void qp_remote_arbiter_free (QpRemoteArbiter *self);

/* Returns what has changed, or 0 if only the clock may have. */
QpChange qp_remote_arbiter_follow (QpRemoteArbiter *self, const QpRemoteState *state);

/* Of the last state, only `side`, `turn`, `open`, `phase` and `agreed`. */
const QpRemoteState *qp_remote_arbiter_get_state (const QpRemoteArbiter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpRemoteArbiter, qp_remote_arbiter_free)
