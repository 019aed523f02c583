/* Paints the marks of a scene. */
#pragma once

#include <qipan.h>

/* Whether such a mark lies under the pieces. */
gboolean qp_mark_is_beneath (QpMarkKind kind);

/* Black or white, whichever shows on a piece of @side. */
guint32 qp_get_contrast (const QpGame *game, QpSide side);

/* @piece is what stands on the mark's point. A mark stays within a cell of its points. */
void qp_paint_mark (cairo_t *cr, const QpGame *game, const QpCanvas *canvas, const QpMark *mark,
                    QpPiece piece);
