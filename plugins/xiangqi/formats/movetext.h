/* The words of a move list, as programs write it and as people paste it. */
#pragma once

#include "formats.h"
#include "phrase.h"

typedef enum
{
  TOKEN_END,
  TOKEN_TAG,      /* [Name "value"] */
  TOKEN_POSITION, /* a FEN and "moves", as engines are given them */
  TOKEN_COMMENT,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_NUMBER,
  TOKEN_ELLIPSIS, /* in place of a move by Red */
  TOKEN_RESULT,
  TOKEN_PHRASE,  /* a move in Chinese, WXF or Vietnamese */
  TOKEN_SQUARES, /* a move in ICCS or algebraic notation */
  TOKEN_BROKEN,  /* what looks like a move, and is not one */
  TOKEN_PROSE,
} TokenKind;

/* "Che2", "gxg4" or "h2-e2". What is not given is 0 for the type and -1 for the rest. Ranks are as
 * written, which may be from 0 or from 1. */
typedef struct
{
  PieceType type;
  int from_file;
  int from_rank;
  int to_file;
  int to_rank;
} Squares;

typedef struct
{
  const char *start;
  const char *end; /* where the next one is looked for */
  TokenKind kind;
  int number; /* a move's number, or a Result */
  PrintedMove phrase;
  Squares senses[2]; /* the one that its case gives, and the other */
} Token;

Token next_token (const char *text);

static inline gboolean
is_move (const Token *token)
{
  return token->kind == TOKEN_PHRASE || token->kind == TOKEN_SQUARES;
}

static inline gboolean
ends_game (const Token *token)
{
  return token->kind == TOKEN_END || token->kind == TOKEN_TAG || token->kind == TOKEN_POSITION
         || token->kind == TOKEN_RESULT;
}

/* What a text leaves unsaid about its notation. */
typedef struct
{
  int first_rank;
  gboolean caseless; /* all its letters are in one case, so either sense of squares will do */
  gboolean vietnamese;
} Dialect;

/* The legal move that @token stands for, or 0. */
Move resolve_token (const Board *board, const Token *token, Dialect dialect, GError **error);

/* The name and the value of a TOKEN_TAG. */
char *get_tag_name (const Token *token);
char *get_tag_value (const Token *token);
