/* The board, pieces and marks of one canvas, each painted once at device resolution and kept as a
 * texture. A frame only places them. All coordinates are device pixels. */
#pragma once

#include "qp-painter.h"
#include "qp-stage.h"

#include <gtk/gtk.h>

typedef struct QpSprites QpSprites;

/* Fits the board, with room for its shadow, into @width by @height. Borrows the look's style. */
QpSprites *qp_sprites_new (const QpGame *game, QpGrid grid, const QpLook *look, int width,
                           int height);
void qp_sprites_free (QpSprites *self);
const QpCanvas *qp_sprites_get_canvas (const QpSprites *self);
gboolean qp_sprites_have_size (const QpSprites *self, int width, int height);

void qp_sprites_append_board (QpSprites *self, GtkSnapshot *snapshot);
void qp_sprites_append_shadow (QpSprites *self, GtkSnapshot *snapshot, QpPose pose);
void qp_sprites_append_piece (QpSprites *self, GtkSnapshot *snapshot, int kind, int variant,
                              QpPose pose);
void qp_sprites_append_mark (QpSprites *self, GtkSnapshot *snapshot, const QpMark *mark,
                             QpPiece piece);
