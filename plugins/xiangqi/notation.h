/* Moves as text: ICCS (h2e2), Chinese (炮二平五) and WXF (C2.5). */
#pragma once

#include "position.h"

typedef enum
{
  SCRIPT_SIMPLIFIED,
  SCRIPT_TRADITIONAL,
  SCRIPT_WXF
} Script;

char *notation_format_iccs (Move move);
char *notation_format (const Board *board, Move move, Script script);

/* Reads any of the three. Of pieces that fit the text, it takes the one that can make the move.
 * Returns 0 on failure. */
Move notation_parse (const Board *board, const char *text, GError **error);
