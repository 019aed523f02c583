/* Where a board lies, and the materials to draw it with: wood, ink and stones.
 *
 * One unit is one device pixel. Cells and lines are whole pixels, so a line of width `line` through
 * a point covers whole pixels, and every line is as thick as the others. */
#pragma once

#include "qp-options.h"

#include <cairo.h>

G_BEGIN_DECLS

typedef enum
{
  QP_THEME_WOOD,
  QP_THEME_NIGHT,
  QP_THEME_PAPER
} QpTheme;

/* Only the shell makes one, so it may grow at the end. */
typedef struct
{
  QpGrid grid;
  cairo_rectangle_t slab; /* the wood */
  double left;            /* the top left point */
  double top;
  double cell;   /* from one point to the next */
  double line;   /* the width of a line */
  double radius; /* of a piece */
  QpTheme theme;
  gboolean flipped;       /* turned half round */
  gboolean coordinates;   /* whether to letter the margin */
  const QpOptions *style; /* values for the game's style options */
} QpCanvas;

/* Where a column or row of the board is drawn, flipped or not. Fractions lie between points. */
QP_API double qp_canvas_x (const QpCanvas *self, double column);
QP_API double qp_canvas_y (const QpCanvas *self, double row);

/* Selects @rgb, given as 0xRRGGBB. */
QP_API void qp_set_color (cairo_t *cr, guint32 rgb, double alpha);
QP_API void qp_add_color_stop (cairo_pattern_t *gradient, double offset, guint32 rgb, double alpha);

/* Fills the current path with @gradient, and destroys the gradient. */
QP_API void qp_fill_gradient (cairo_t *cr, cairo_pattern_t *gradient);

/* Selects the theme's ink, and the pen for lines. */
QP_API void qp_canvas_use_ink (const QpCanvas *self, cairo_t *cr);

/* Adds a line between two points to the path. */
QP_API void qp_canvas_add_line (const QpCanvas *self, cairo_t *cr, double column1, double row1,
                                double column2, double row2);

/* A line through every column and row; a star point; letters above and below, numbers beside. */
QP_API void qp_canvas_draw_grid (const QpCanvas *self, cairo_t *cr);
QP_API void qp_canvas_draw_star (const QpCanvas *self, cairo_t *cr, int column, int row);
QP_API void qp_canvas_draw_coordinates (const QpCanvas *self, cairo_t *cr, const char *letters);

/* The slab, with its bevel and a shadow that reaches up to @shadow pixels beyond it. */
QP_API void qp_canvas_draw_wood (const QpCanvas *self, cairo_t *cr, double shadow);

/* Slate or shell, by QP_STONE_BLACK or QP_STONE_WHITE. Fits the `draw_piece` slot as it is. */
#define QP_STONE_VARIANTS 8
QP_API void qp_draw_stone (cairo_t *cr, const QpCanvas *canvas, int kind, int variant);

G_END_DECLS
