/* Moves as text: ICCS (h2e2), Chinese (炮二平五) and WXF (C2.5). */
#pragma once

#include "position.h"

typedef enum
{
  SCRIPT_SIMPLIFIED,
  SCRIPT_TRADITIONAL,
  SCRIPT_WXF
} Script;

typedef struct
{
  char text[5];
} Iccs;

Iccs notation_to_iccs (Move move);
char *notation_format (const Board *board, Move move, Script script);

/* Reads any of the three. Of pieces that fit the text, it takes the one that can make the move.
 * Returns 0 on failure. */
Move notation_parse (const Board *board, const char *text, GError **error);

/* Whether four characters, with wide forms folded to ASCII, are a move in Chinese or WXF. */
gboolean notation_is_phrase (const gunichar *text);

/* The move of such a phrase, and how many legal moves fit it. If none does, the move is an illegal
 * one that fits, or 0. */
Move notation_resolve (const Board *board, const gunichar *text, int *n_matches);
