#include "qp-scene.h"

#include "qp-grid.h"

struct QpScene
{
  QpGrid grid;
  QpPiece *pieces;
  GArray *marks;
  char **labels; /* for each point; made when first needed */
};

static gboolean
has_point (const QpScene *self, QpPoint point)
{
  return point >= 0 && point < qp_grid_count (self->grid);
}

QpScene *
qp_scene_new (QpGrid grid)
{
  QpScene *self = g_new0 (QpScene, 1);

  self->grid = grid;
  self->pieces = g_new0 (QpPiece, qp_grid_count (grid));
  self->marks = g_array_new (FALSE, FALSE, sizeof (QpMark));
  return self;
}

void
qp_scene_free (QpScene *self)
{
  for (QpPoint point = 0; self->labels != NULL && point < qp_grid_count (self->grid); point++)
    g_free (self->labels[point]);
  g_free (self->labels);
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

void
qp_scene_set_label (QpScene *self, QpPoint point, const char *text)
{
  g_return_if_fail (has_point (self, point));

  if (self->labels == NULL)
    self->labels = g_new0 (char *, qp_grid_count (self->grid));
  g_free (self->labels[point]);
  self->labels[point] = g_strdup (text);
}

const char *
qp_scene_get_label (const QpScene *self, QpPoint point)
{
  return self->labels != NULL && has_point (self, point) ? self->labels[point] : NULL;
}

void
qp_scene_remove (QpScene *self, QpPoint point)
{
  g_return_if_fail (has_point (self, point));

  self->pieces[point] = (QpPiece){ 0 };
}

void
qp_scene_unmark (QpScene *self, QpMarkKind kind, QpPoint point)
{
  for (guint i = self->marks->len; i-- > 0;)
    if (g_array_index (self->marks, QpMark, i).kind == kind
        && g_array_index (self->marks, QpMark, i).point == point)
      g_array_remove_index (self->marks, i);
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
