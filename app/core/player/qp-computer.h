/* The built-in computer player: a game's engine, run in a thread on its own copy of the position.
 */
#pragma once

#include "qp-player.h"
#include "qp-search-private.h"

#define QP_TYPE_COMPUTER (qp_computer_get_type ())
G_DECLARE_FINAL_TYPE (QpComputer, qp_computer, QP, COMPUTER, GObject)

/* The engine is made at the first search. A seed of 0 in @limits means a new one each time. */
QpComputer *qp_computer_new (const QpGame *game, const QpLimits *limits);

/* An analyst: at full strength, with the limits of each question. */
static inline QpPlayer *
qp_computer_new_analyst (const QpGame *game)
{
  return QP_PLAYER (qp_computer_new (game, &(QpLimits){ .level = QP_MAX_LEVEL }));
}

/* Whether its next choices may be QP_MOVE_RESIGN. At first they may not. */
void qp_computer_set_resigning (QpComputer *self, gboolean resigning);

/* How many threads a search may take and leave the machine pleasant to use. */
static inline int
qp_get_spare_threads (void)
{
  return CLAMP ((int) g_get_num_processors () / 2, 1, 8);
}

/* Searches in the calling thread. @progress may be NULL. */
gboolean qp_computer_search (QpComputer *self, const QpPosition *position,
                             GCancellable *cancellable, QpProgressFunc progress, gpointer user_data,
                             QpReport *report, GError **error);

/* Looks for up to @time_ms for a forced win by either side, and plays it out to the end against the
 * defence that lasts longest. Finishing gives its QpMoves, or NULL if none was found. */
void qp_computer_find_win_async (QpComputer *self, const QpPosition *position, int time_ms,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer user_data);
GArray *qp_computer_find_win_finish (GAsyncResult *result, QpSide *winner, GError **error);
