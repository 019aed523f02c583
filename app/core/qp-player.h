/* Something that chooses moves in its own time. A seat with no player is a person at the board. */
#pragma once

#include <qipan.h>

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
};

void qp_player_choose_async (QpPlayer *self, const QpPosition *position, int clock_ms,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);

/* QP_MOVE_NONE on failure. Once cancelled it always fails, even if a move was found. */
QpMove qp_player_choose_finish (QpPlayer *self, GAsyncResult *result, GError **error);
