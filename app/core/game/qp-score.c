#include "qp-score.h"

#include <math.h>

static const char *
get_territory_id (const QpGame *game, QpSide side)
{
  return game->identity->sides[side].sgf[0] == 'B' ? "TB" : "TW";
}

static void
recount (QpScore *self)
{
  self->scored.game->scoring->count (self->scored.position, self->dead, self->points,
                                     self->territory);
}

QpScore *
qp_score_new (const QpGame *game, const QpPosition *position)
{
  QpScore *self = g_new0 (QpScore, 1);

  self->scored = qp_owned_position_copy (game, position);
  self->grid = game->board->get_grid (position);
  recount (self);
  return self;
}

QpScore *
qp_score_copy (const QpScore *self)
{
  QpScore *copy = g_memdup2 (self, sizeof *self);

  copy->scored = qp_owned_position_copy (self->scored.game, self->scored.position);
  return copy;
}

void
qp_score_free (QpScore *self)
{
  qp_owned_position_clear (&self->scored);
  g_free (self);
}

void
qp_score_propose (QpScore *self, GCancellable *cancellable)
{
  self->scored.game->scoring->propose_dead (self->scored.position, self->dead, cancellable);
  recount (self);
}

static void
propose_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  qp_score_propose (data, cancellable);
  g_task_return_pointer (task, qp_score_copy (data), (GDestroyNotify) qp_score_free);
}

void
qp_score_propose_async (const QpGame *game, const QpPosition *position, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, qp_score_new (game, position), (GDestroyNotify) qp_score_free);
  g_task_run_in_thread (task, propose_in_thread);
}

QpScore *
qp_score_propose_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
qp_score_toggle (QpScore *self, QpPoint point)
{
  self->scored.game->scoring->toggle_dead (self->scored.position, self->dead, point);
  recount (self);
}

void
qp_score_set_dead (QpScore *self, const guint8 *dead)
{
  g_autoptr (QpScene) scene =
    qp_game_build_scene (self->scored.game, self->scored.position, QP_MOVE_NONE);

  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    self->dead[point] = dead[point] && qp_scene_get_piece (scene, point).kind != 0;
  recount (self);
}

QpResult
qp_score_get_result (const QpScore *self)
{
  double lead = self->points[QP_SIDE_FIRST] - self->points[QP_SIDE_SECOND];
  QpSide leader = lead > 0 ? QP_SIDE_FIRST : QP_SIDE_SECOND;

  return (QpResult){ QP_ENDING_POINTS, lead == 0 ? QP_SIDE_NONE : leader, fabs (lead) };
}

void
qp_score_mark_scene (const QpScore *self, QpScene *scene)
{
  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    {
      if (self->dead[point])
        qp_scene_set_dead (scene, point);
      if (self->territory[point] != QP_SIDE_NONE)
        qp_scene_mark (scene,
                       self->territory[point] == QP_SIDE_FIRST ? QP_MARK_FIRST_TERRITORY
                                                               : QP_MARK_SECOND_TERRITORY,
                       point, QP_POINT_NONE);
    }
}

void
qp_score_write (const QpScore *self, QpProps *node)
{
  g_autoptr (QpScene) scene =
    qp_game_build_scene (self->scored.game, self->scored.position, QP_MOVE_NONE);
  guint8 owners[QP_MAX_POINTS];

  /* SGF tells a dead piece by its standing in the other side's territory. */
  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    owners[point] =
      (guint8) (self->dead[point] ? qp_side_other (qp_scene_get_piece (scene, point).side)
                                  : self->territory[point]);

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      const char *id = get_territory_id (self->scored.game, side);

      qp_grid_write_points (self->grid, node, id, owners, (guint8) side);
      if (qp_props_get (node, id) == NULL)
        qp_props_add (node, id, "");
    }
}

QpScore *
qp_score_read (const QpGame *game, const QpPosition *position, const QpProps *node)
{
  g_autoptr (QpScene) scene = NULL;
  guint8 claims[QP_MAX_POINTS] = { 0 };
  QpScore *self;

  if (game->scoring == NULL
      || (qp_props_get (node, "TB") == NULL && qp_props_get (node, "TW") == NULL))
    return NULL;

  self = qp_score_new (game, position);
  scene = qp_game_build_scene (game, position, QP_MOVE_NONE);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    qp_grid_read_points (self->grid, node, get_territory_id (game, side), claims,
                         (guint8) (side + 1), NULL);

  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    {
      QpPiece piece = qp_scene_get_piece (scene, point);

      self->dead[point] = piece.kind != 0 && claims[point] == qp_side_other (piece.side) + 1;
    }
  recount (self);
  return self;
}

void
qp_score_erase (QpProps *node)
{
  qp_props_set (node, "TB", NULL);
  qp_props_set (node, "TW", NULL);
}
