/* What comes before the moves of a game in text: PGN's tags, the header of a WXF file, or the title
 * of a pasted list; and what only the first moves can tell. */
#pragma once

#include "movetext.h"

typedef struct
{
  const char *moves; /* where they start */
  gboolean tagged;
  gboolean closed;  /* a result or "}END" is to follow the moves */
  gboolean foreign; /* the tags are those of another game */
  char *fen;        /* or NULL */
} Head;

/* Where the next game starts, or NULL. With @first, any line of moves may start one. After a game,
 * only tags, a move numbered 1 or an engine's position do. */
const char *find_game (const char *text, gboolean first);

/* @root may be NULL. */
Head read_head (const char *text, QpProps *root);

/* How a game's moves are to be read. */
typedef struct
{
  Board board;
  Dialect dialect;
  int n_legal; /* of its first few moves */
  gboolean all_legal;
  gboolean sided; /* Chinese numerals are Red's alone */
} Reading;

/* Tries each side to start, each way to count ranks and each language of letters, and takes that
 * under which most is legal. */
Reading choose_reading (const Head *head, const Board *start);

gboolean has_chinese_numerals (const Token *token);
