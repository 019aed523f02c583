#include "qp-player.h"

G_DEFINE_INTERFACE (QpPlayer, qp_player, G_TYPE_OBJECT)

static void
qp_player_default_init (QpPlayerInterface *iface)
{
  g_signal_new ("progress", QP_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_INT);
}

void
qp_player_choose_async (QpPlayer *self, const QpPosition *position, int clock_ms,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  QP_PLAYER_GET_IFACE (self)->choose_async (self, position, clock_ms, cancellable, callback,
                                            user_data);
}

QpMove
qp_player_choose_finish (QpPlayer *self, GAsyncResult *result, GError **error)
{
  return QP_PLAYER_GET_IFACE (self)->choose_finish (self, result, error);
}
