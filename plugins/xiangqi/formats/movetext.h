/* The words of a move list, as programs write it and as people paste it. */
#pragma once

#include "formats.h"

typedef enum
{
  TOKEN_END,
  TOKEN_TAG, /* [Name "value"] */
  TOKEN_COMMENT,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_NUMBER,
  TOKEN_ELLIPSIS, /* in place of a move by Red */
  TOKEN_RESULT,
  TOKEN_PHRASE,  /* a move in Chinese or WXF */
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
  gunichar phrase[4];
  Squares senses[2]; /* the one that its case gives, and the other */
} Token;

Token next_token (const char *text);

static inline gboolean
is_move (const Token *token)
{
  return token->kind == TOKEN_PHRASE || token->kind == TOKEN_SQUARES;
}

/* The legal move that @token stands for, where ranks are written from @first_rank; or 0.
 * If the text is @caseless, either sense will do. */
Move resolve_token (const Board *board, const Token *token, int first_rank, gboolean caseless,
                    GError **error);

/* The name and the value of a TOKEN_TAG. */
char *get_tag_name (const Token *token);
char *get_tag_value (const Token *token);
