/* The count at the end of a game that stops by agreement: dead pieces, territory and points. */
#pragma once

#include "qp-result.h"

typedef struct
{
  QpHeld held;
  QpGrid grid;
  double points[2];
  guint8 dead[QP_MAX_POINTS];
  QpSide territory[QP_MAX_POINTS];
} QpCount;

/* Starts with nothing dead. The game must have a scoring part. */
QpCount *qp_count_new (const QpGame *game, const QpPosition *position);
QpCount *qp_count_copy (const QpCount *self);
void qp_count_free (QpCount *self);

/* Asks the game which pieces are dead. It blocks; the other form runs it in a thread. */
void qp_count_propose (QpCount *self, GCancellable *cancellable);
void qp_count_propose_async (const QpGame *game, const QpPosition *position,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
QpCount *qp_count_propose_finish (GAsyncResult *result, GError **error);

void qp_count_toggle (QpCount *self, QpPoint point);

/* @dead has an entry for every point. Those of empty points are passed over. */
void qp_count_set_dead (QpCount *self, const guint8 *dead);
QpResult qp_count_get_result (const QpCount *self);
void qp_count_mark_scene (const QpCount *self, QpScene *scene);

/* An agreed count is kept in its node as TB[] and TW[]. Reading gives NULL if there is none. */
void qp_count_write (const QpCount *self, QpProps *node);
QpCount *qp_count_read (const QpGame *game, const QpPosition *position, const QpProps *node);
void qp_count_erase (QpProps *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpCount, qp_count_free)
