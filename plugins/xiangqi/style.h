/* The choices of appearance, in the order that plugin.c lists them. */
#pragma once

#include <qipan.h>

typedef enum
{
  PIECES_SIMPLIFIED,
  PIECES_TRADITIONAL,
  PIECES_PICTURES
} PieceSet;
typedef enum
{
  NOTATION_CHINESE,
  NOTATION_WXF
} MoveNotation;

static inline PieceSet
get_piece_set (const QpOptions *style)
{
  return (PieceSet) qp_options_get_choice (style, "pieces");
}

static inline MoveNotation
get_notation (const QpOptions *style)
{
  return (MoveNotation) qp_options_get_choice (style, "notation");
}
