/* The score at the end of a game that stops by agreement: dead pieces, territory and points. */
#pragma once

#include "qp-result.h"

typedef struct
{
  QpOwnedPosition scored;
  QpGrid grid;
  double points[2];
  guint8 dead[QP_MAX_POINTS];
  QpSide territory[QP_MAX_POINTS];
} QpScore;

/* Starts with nothing dead. The game must have a scoring part. */
QpScore *qp_score_new (const QpGame *game, const QpPosition *position);
QpScore *qp_score_copy (const QpScore *self);
void qp_score_free (QpScore *self);

/* Asks the game which pieces are dead. It blocks; the other form runs it in a thread. */
void qp_score_propose (QpScore *self, GCancellable *cancellable);
void qp_score_propose_async (const QpGame *game, const QpPosition *position,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
QpScore *qp_score_propose_finish (GAsyncResult *result, GError **error);

void qp_score_toggle (QpScore *self, QpPoint point);

/* @dead has an entry for every point. Those of empty points are passed over. */
void qp_score_set_dead (QpScore *self, const guint8 *dead);
QpResult qp_score_get_result (const QpScore *self);
void qp_score_mark_scene (const QpScore *self, QpScene *scene);

/* An agreed score is kept in its node as TB[] and TW[]. Reading gives NULL if there is none. */
void qp_score_write (const QpScore *self, QpProps *node);
QpScore *qp_score_read (const QpGame *game, const QpPosition *position, const QpProps *node);
void qp_score_erase (QpProps *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpScore, qp_score_free)
