/* The pieces as they are drawn: turned discs with an engraved ring and face. */
#pragma once

#include <qipan.h>

void draw_piece (cairo_t *cr, const QpCanvas *canvas, int piece, int variant);
