/* Animation for every game. Given one scene after another, it finds what slid, appeared and
 * vanished, and says where each piece is at any time. A new scene may come at any moment: pieces
 * carry on from where they are. Times are in microseconds. */
#pragma once

#include <qipan.h>

#define QP_MOTION_TIME (200 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  double column;
  double row;
  double opacity;
  double height; /* 0 on the board, 1 in the hand */
} QpPose;

typedef struct
{
  int kind;
  QpPoint point; /* where it is, or was last */
  gboolean leaving;
  QpPose from;
  QpPose to;
  gint64 start;
} QpActor;

typedef struct QpSceneAnimator QpSceneAnimator;

/* If @slides, a piece that leaves one point as its like reaches another is the same piece. */
QpSceneAnimator *qp_scene_animator_new (QpGrid grid, gboolean slides);
void qp_scene_animator_free (QpSceneAnimator *self);

void qp_scene_animator_show (QpSceneAnimator *self, const QpScene *scene, gint64 now);

/* Ends all motion at once. */
void qp_scene_animator_finish (QpSceneAnimator *self);

/* Lifts the piece on @point, or sets it down on its point. */
void qp_scene_animator_lift (QpSceneAnimator *self, QpPoint point, gboolean lifted, gint64 now);

/* Holds the piece on @point in the hand, anywhere over the board. */
void qp_scene_animator_carry (QpSceneAnimator *self, QpPoint point, double column, double row);

/* Forgets the pieces that have gone, and returns whether any still moves. */
gboolean qp_scene_animator_advance (QpSceneAnimator *self, gint64 now);

const QpActor *qp_scene_animator_get_actors (const QpSceneAnimator *self, guint *n_actors);
QpPose qp_actor_get_pose (const QpActor *actor, gint64 now);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpSceneAnimator, qp_scene_animator_free)
