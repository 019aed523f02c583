#include "qp-scene-animator.h"

#include "qp-painter.h"

#include <math.h>

#define LONG_AGO (G_MININT64 / 2)

struct QpSceneAnimator
{
  QpGrid grid;
  gboolean slides;
  GArray *actors;
};

QpSceneAnimator *
qp_scene_animator_new (QpGrid grid, gboolean slides)
{
  QpSceneAnimator *self = g_new (QpSceneAnimator, 1);

  *self = (QpSceneAnimator){ grid, slides, g_array_new (FALSE, FALSE, sizeof (QpActor)) };
  return self;
}

void
qp_scene_animator_free (QpSceneAnimator *self)
{
  g_array_unref (self->actors);
  g_free (self);
}

static QpActor *
get_actor (const QpSceneAnimator *self, guint index)
{
  return &g_array_index (self->actors, QpActor, index);
}

static double
mix (double from, double to, double share)
{
  return from + (to - from) * share;
}

QpPose
qp_actor_get_pose (const QpActor *actor, gint64 now)
{
  double time = (double) MAX (now - actor->start, 0) / QP_MOTION_TIME;
  double eased = time * time * (3 - 2 * time);
  double settling = 1 - (1 - time) * (1 - time);

  if (time >= 1)
    return actor->to;
  return (QpPose){
    mix (actor->from.column, actor->to.column, eased),
    mix (actor->from.row, actor->to.row, eased),
    mix (actor->from.opacity, actor->to.opacity, actor->to.opacity == 0 ? eased : settling),
    mix (actor->from.height, actor->to.height, settling),
  };
}

static void
send (QpActor *actor, QpPose to, gint64 now)
{
  if (to.column == actor->to.column && to.row == actor->to.row && to.opacity == actor->to.opacity
      && to.height == actor->to.height)
    return;

  actor->from = qp_actor_get_pose (actor, now);
  actor->to = to;
  actor->start = now;
}

static QpPose
get_rest (const QpSceneAnimator *self, QpPoint point, double opacity)
{
  int row = point / self->grid.columns;

  return (QpPose){ point % self->grid.columns, row, opacity, 0 };
}

/* The piece to reuse for one of @kind arriving on @point: the nearest that has lost its place, or
 * one that was fading from this very point. */
static QpActor *
find_spare (const QpSceneAnimator *self, const guint8 *displaced, guint n_old, int kind,
            QpPoint point)
{
  QpPose goal = get_rest (self, point, 1);
  QpActor *best = NULL;
  double least = G_MAXDOUBLE;

  for (guint i = 0; i < n_old; i++)
    {
      QpActor *actor = get_actor (self, i);
      double distance;

      if (!actor->leaving || actor->kind != kind
          || (actor->point != point && !(self->slides && displaced[i])))
        continue;

      distance = displaced[i] ? hypot (actor->to.column - goal.column, actor->to.row - goal.row)
                              : 2 * QP_MAX_LINES;
      if (distance < least)
        {
          least = distance;
          best = actor;
        }
    }
  return best;
}

static void
bring_on (QpSceneAnimator *self, const guint8 *displaced, guint n_old, QpPiece piece, QpPoint point,
          gint64 now)
{
  QpActor *actor = find_spare (self, displaced, n_old, piece.kind, point);

  if (actor == NULL)
    {
      QpActor fresh = { .kind = piece.kind, .to = get_rest (self, point, 0), .start = LONG_AGO };

      fresh.to.height = self->slides ? 0 : 1; /* a stone settles from the hand */
      g_array_append_val (self->actors, fresh);
      actor = get_actor (self, self->actors->len - 1);
    }
  actor->leaving = FALSE;
  actor->point = point;
  send (actor, get_rest (self, point, piece.dead ? QP_DEAD_OPACITY : 1), now);
}

void
qp_scene_animator_show (QpSceneAnimator *self, const QpScene *scene, gint64 now)
{
  guint n_old = self->actors->len;
  g_autofree guint8 *displaced = g_new0 (guint8, n_old + 1);
  guint8 cast[QP_MAX_POINTS] = { 0 };

  for (guint i = 0; i < n_old; i++)
    {
      QpActor *actor = get_actor (self, i);
      QpPiece piece = qp_scene_get_piece (scene, actor->point);

      if (actor->leaving)
        continue;
      if (piece.kind != actor->kind)
        actor->leaving = displaced[i] = TRUE;
      else
        {
          cast[actor->point] = TRUE;
          send (actor, get_rest (self, actor->point, piece.dead ? QP_DEAD_OPACITY : 1), now);
        }
    }

  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    if (!cast[point] && qp_scene_get_piece (scene, point).kind != 0)
      bring_on (self, displaced, n_old, qp_scene_get_piece (scene, point), point, now);

  for (guint i = 0; i < n_old; i++)
    if (displaced[i] && get_actor (self, i)->leaving)
      send (get_actor (self, i), get_rest (self, get_actor (self, i)->point, 0), now);
}

void
qp_scene_animator_finish (QpSceneAnimator *self)
{
  for (guint i = 0; i < self->actors->len; i++)
    get_actor (self, i)->start = LONG_AGO;
  qp_scene_animator_advance (self, 0);
}

static QpActor *
find_actor (const QpSceneAnimator *self, QpPoint point)
{
  for (guint i = 0; i < self->actors->len; i++)
    if (get_actor (self, i)->point == point && !get_actor (self, i)->leaving)
      return get_actor (self, i);
  return NULL;
}

void
qp_scene_animator_lift (QpSceneAnimator *self, QpPoint point, gboolean lifted, gint64 now)
{
  QpActor *actor = find_actor (self, point);
  QpPose pose = get_rest (self, point, 1);

  pose.height = lifted;
  if (actor != NULL)
    send (actor, pose, now);
}

void
qp_scene_animator_carry (QpSceneAnimator *self, QpPoint point, double column, double row)
{
  QpActor *actor = find_actor (self, point);

  if (actor == NULL)
    return;

  actor->to = (QpPose){ column, row, 1, 1 };
  actor->start = LONG_AGO;
}

gboolean
qp_scene_animator_advance (QpSceneAnimator *self, gint64 now)
{
  gboolean moving = FALSE;

  for (guint i = self->actors->len; i-- > 0;)
    if (now - get_actor (self, i)->start < QP_MOTION_TIME)
      moving = TRUE;
    else if (get_actor (self, i)->leaving)
      g_array_remove_index (self->actors, i);
  return moving;
}

const QpActor *
qp_scene_animator_get_actors (const QpSceneAnimator *self, guint *n_actors)
{
  *n_actors = self->actors->len;
  return (const QpActor *) (gpointer) self->actors->data;
}
