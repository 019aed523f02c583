/* Something that chooses moves in its own time. A seat with no player is a person at the board. */
#pragma once

#include "qp-position-history.h"
#include "qp-search-private.h"

/* What a player chooses in order to give up. */
#define QP_MOVE_RESIGN ((QpMove) 0xfffffe)

#define QP_TYPE_PLAYER (qp_player_get_type ())
G_DECLARE_INTERFACE (QpPlayer, qp_player, QP, PLAYER, GObject)

/* The signal "progress" (double spent, int depth) comes in the context that asked for the move. */
struct _QpPlayerInterface
{
  GTypeInterface parent;

  /* Copies @position if it needs it later. @clock_ms is the most to spend, or 0 with no clock. */
  void (*choose_async) (QpPlayer *self, const QpPosition *position, int clock_ms,
                        GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data);
  QpMove (*choose_finish) (QpPlayer *self, GAsyncResult *result, GError **error);

  /* For an engine: analyses in the calling thread. @progress may be NULL. */
  gboolean (*think) (QpPlayer *self, const QpPositionHistory *history, const QpLimits *limits,
                     GCancellable *cancellable, QpProgressFunc progress, gpointer user_data,
                     QpReport *report, GError **error);

  /* For another program, all or none. The first takes the @history of the next choice. */
  void (*follow) (QpPlayer *self, QpPositionHistory *history);
  const char *(*get_name) (QpPlayer *self);
  void (*dismiss) (QpPlayer *self);
};

void qp_player_choose_async (QpPlayer *self, const QpPosition *position, int clock_ms,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);

/* QP_MOVE_NONE on failure. Once cancelled it always fails, even if a move was found. */
QpMove qp_player_choose_finish (QpPlayer *self, GAsyncResult *result, GError **error);

/* Every line of the report is legal, and has a move. A `winrate` is negative if it has no opinion.
 */
gboolean qp_player_think (QpPlayer *self, const QpPositionHistory *history, const QpLimits *limits,
                          GCancellable *cancellable, QpProgressFunc progress, gpointer user_data,
                          QpReport *report, GError **error);

/* NULL unless it is another program, whose courses need their history. @self may be NULL. */
const char *qp_player_get_name (QpPlayer *self);
void qp_player_follow (QpPlayer *self, const QpRecord *record);

/* Drops a reference for good. Another program then ends soon, even one that is being waited for. */
void qp_player_dismiss (gpointer self);
