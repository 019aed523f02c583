/* Paints the marks of a scene. */
#pragma once

#include <qipan.h>

/* Whether such a mark lies under the pieces. */
gboolean qp_mark_is_beneath (QpMarkKind kind);

/* The ring on the last move gives way to a label, which then shows in another colour. */
gboolean qp_mark_is_hidden (const QpScene *scene, const QpMark *mark);
gboolean qp_is_last_move (const QpScene *scene, QpPoint point);

/* Black or white, whichever shows on a piece of @side. */
guint32 qp_get_contrast (const QpGame *game, QpSide side);

/* @piece is what stands on the mark's point. A mark stays within a cell of its points. */
void qp_paint_mark (cairo_t *cr, const QpGame *game, const QpCanvas *canvas, const QpMark *mark,
                    QpPiece piece);

/* The label that @scene has on @point. It stays within that cell. */
void qp_paint_label (cairo_t *cr, const QpGame *game, const QpCanvas *canvas, const QpScene *scene,
                     QpPoint point);

/* Adds to the path an arrow from the origin to (@x, @y), and leaves @cr turned that way. */
void qp_add_arrow (cairo_t *cr, double x, double y, double cell);
