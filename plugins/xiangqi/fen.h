/* Positions as FEN. Reads h/e as well as n/b, and r as well as w; writes the latter. */
#pragma once

#include "position.h"

#define START_FEN "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

/* Refuses a malformed or impossible position, naming the fault. */
QpPosition *fen_parse (const char *text, GError **error);
char *fen_format (const QpPosition *position);

/* The type that a Latin letter stands for, in either case, or 0. */
PieceType type_from_letter (char letter);
