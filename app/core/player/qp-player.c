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

gboolean
qp_player_think (QpPlayer *self, const QpPositionHistory *history, const QpLimits *limits,
                 GCancellable *cancellable, QpProgressFunc progress, gpointer user_data,
                 QpReport *report, GError **error)
{
  return QP_PLAYER_GET_IFACE (self)->think (self, history, limits, cancellable, progress, user_data,
                                            report, error);
}

const char *
qp_player_get_name (QpPlayer *self)
{
  return self != NULL && QP_PLAYER_GET_IFACE (self)->get_name != NULL
           ? QP_PLAYER_GET_IFACE (self)->get_name (self)
           : NULL;
}

void
qp_player_follow (QpPlayer *self, const QpRecord *record)
{
  if (QP_PLAYER_GET_IFACE (self)->follow != NULL)
    QP_PLAYER_GET_IFACE (self)->follow (
      self, qp_position_history_new (record, qp_record_get_cursor (record), TRUE));
}

void
qp_player_dismiss (gpointer self)
{
  if (QP_PLAYER_GET_IFACE (self)->dismiss != NULL)
    QP_PLAYER_GET_IFACE (self)->dismiss (self);
  g_object_unref (self);
}
