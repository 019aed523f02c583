/* Static exchange: what a move wins or loses if both sides go on taking on its square. */
#pragma once

#include "position.h"

/* Whether @move comes out at @least or better. @board is changed, and changed back. */
gboolean exchange_reaches (Board *board, Move move, int least);
