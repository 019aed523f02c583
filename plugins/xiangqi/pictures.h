/* Faces for players who do not read the characters: a crown, a shield, a wheel and so on. */
#pragma once

#include "position.h"

/* Fills the picture in the current colour, in a square of @size centred on the origin. */
void draw_picture (cairo_t *cr, PieceType type, double size);
