/* Benson's test: what a side keeps even if it passes for ever. */
#pragma once

#include "goban.h"

/* Sets @safe, by vertex, to @color on its stones that cannot be taken and in their eyes. */
void mark_safe_area (const Goban *goban, int color, guint8 *safe);
