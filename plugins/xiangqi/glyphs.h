/* The characters of the board and pieces, written with a brush in the Kai style. They need no font,
 * so they look the same on every machine and are never a missing-glyph box. */
#pragma once

#include <qipan.h>

/* Adds @character to the path, in a square of @size centred on (@x, @y), for a winding fill.
 * @weight scales the width of the brush. */
void add_glyph (cairo_t *cr, gunichar character, double x, double y, double size, double weight);
