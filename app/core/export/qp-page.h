/* Lays a sheet out as a page and paints it: heading, board, notes or move list, and watermark. */
#pragma once

#include "qp-sheet.h"

/* The height of the page at @width. */
int qp_page_measure (const QpSheet *sheet, int width);
/* Returns where the board lies. */
QpCanvas qp_page_paint (cairo_t *cr, const QpSheet *sheet, int width);
