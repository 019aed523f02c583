#include "position.h"

static guint64
get_key (int piece, int square)
{
  return piece == EMPTY ? 0 : qp_scramble ((guint64) piece * N_SQUARES + (guint64) square);
}

void
board_clear (Board *self)
{
  *self = (Board){ .turn = QP_SIDE_FIRST };
  memset (self->squares, WALL, sizeof self->squares);
  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    self->squares[square_of_point (point)] = EMPTY;
}

void
board_put (Board *self, int square, int piece)
{
  self->key ^= get_key (self->squares[square], square) ^ get_key (piece, square);
  self->squares[square] = (guint8) piece;
  if (type_of (piece) == GENERAL)
    self->generals[side_of (piece)] = (guint8) square;
}

void
board_pass (Board *self)
{
  self->turn = qp_side_other (self->turn);
  self->key ^= qp_scramble (0);
}

int
board_make (Board *self, Move move)
{
  int captured = self->squares[move_to (move)];

  board_put (self, move_to (move), self->squares[move_from (move)]);
  board_put (self, move_from (move), EMPTY);
  board_pass (self);
  return captured;
}

void
board_unmake (Board *self, Move move, int captured)
{
  board_put (self, move_from (move), self->squares[move_to (move)]);
  board_put (self, move_to (move), captured);
  board_pass (self);
}
