#include "qp-scene.h"

#include "qp-grid.h"

struct QpScene
{
  QpGrid grid;
  QpPiece *pieces;
  GArray *marks;
};

static gboolean
has_point (const QpScene *self, QpPoint point)
{
  return point >= 0 && point < qp_grid_count (self->grid);
}

QpScene *
qp_scene_new (QpGrid grid)
{
  QpScene *self = g_new (QpScene, 1);

  self->grid = grid;
  self->pieces = g_new0 (QpPiece, qp_grid_count (grid));
  self->marks = g_array_new (FALSE, FALSE, sizeof (QpMark));
  return self;
}

void
qp_scene_free (QpScene *self)
{
  g_array_unref (self->marks);
  g_free (self->pieces);
  g_free (self);
}

void
qp_scene_put (QpScene *self, QpPoint point, int kind, QpSide side)
{
  g_return_if_fail (has_point (self, point) && kind > 0 && kind <= G_MAXUINT8
                    && side != QP_SIDE_NONE);

  self->pieces[point] = (QpPiece){ .kind = (guint8) kind, .side = (guint8) side };
}

void
qp_scene_put_stones (QpScene *self, const guint8 *stones)
{
  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    if (stones[point] != QP_STONE_EMPTY)
      qp_scene_put (self, point, stones[point],
                    stones[point] == QP_STONE_BLACK ? QP_SIDE_FIRST : QP_SIDE_SECOND);
}

void
qp_scene_set_dead (QpScene *self, QpPoint point)
{
  g_return_if_fail (has_point (self, point));

  self->pieces[point].dead = TRUE;
}

void
qp_scene_mark (QpScene *self, QpMarkKind kind, QpPoint point, QpPoint end)
{
  QpMark mark = { kind, point, end };

  g_return_if_fail (has_point (self, point) && (end == QP_POINT_NONE || has_point (self, end)));

  g_array_append_val (self->marks, mark);
}

QpGrid
qp_scene_get_grid (const QpScene *self)
{
  return self->grid;
}

QpPiece
qp_scene_get_piece (const QpScene *self, QpPoint point)
{
  return has_point (self, point) ? self->pieces[point] : (QpPiece){ 0 };
}

const QpMark *
qp_scene_get_marks (const QpScene *self, guint *n_marks)
{
  *n_marks = self->marks->len;
  return (const QpMark *) (gpointer) self->marks->data;
}
