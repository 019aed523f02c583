/* Positions as FEN. Reads h/e as well as n/b, and r as well as w; writes the latter. */
#pragma once

#include "position.h"

#define START_FEN "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

/* Refuses a malformed or impossible position, naming the fault. */
QpPosition *fen_parse (const char *text, GError **error);
char *fen_format (const QpPosition *position);

/* The same for a board and its two counters, in steps. Reading refuses only what the rules cannot
 * cope with; the check refuses the rest. */
gboolean fen_read (const char *text, Board *board, int counters[2], GError **error);
gboolean fen_check (const Board *board, GError **error);
char *fen_write (const Board *board, const int counters[2]);

/* The first FEN in @text, sound or not, or NULL. */
char *fen_find (const char *text);

/* Whether no piece is there too often; and whether a game can reach the position. */
gboolean check_set (const Board *board, GError **error);
gboolean check_possible (const Board *board, GError **error);

/* The type that a Latin letter stands for, in either case, or 0. */
PieceType type_from_letter (char letter);
