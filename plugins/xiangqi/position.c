#include "position.h"

#define EACH_BYTE G_GUINT64_CONSTANT (0x0101010101010101)

static inline guint64
get_key (int piece, int square)
{
  return qp_scramble ((guint64) piece * N_SQUARES + (guint64) square);
}

/* The lowest bit of the byte that is @square; or 0 for a ninth piece of a kind, which has none. */
static inline guint64
find_place (guint64 places, int square)
{
  guint64 other = places ^ (EACH_BYTE * (guint64) square);
  guint64 found = ((other - EACH_BYTE) & ~other & (EACH_BYTE << 7)) >> 7;

  return found & -found;
}

static inline void
unlist (Board *self, int piece, int square)
{
  guint64 below = find_place (self->places[piece], square) - 1;

  self->places[piece] = (self->places[piece] & below) | (self->places[piece] >> 8 & ~below);
  self->key ^= get_key (piece, square);
}

static inline void
list (Board *self, int piece, int square)
{
  self->places[piece] = self->places[piece] << 8 | (guint64) square;
  self->key ^= get_key (piece, square);
}

static inline void
note_generals (Board *self)
{
  self->generals[RED] = (guint8) self->places[make_piece (QP_SIDE_FIRST, GENERAL)];
  self->generals[BLACK] = (guint8) self->places[make_piece (QP_SIDE_SECOND, GENERAL)];
}

void
board_clear (Board *self)
{
  *self = (Board){ .turn = QP_SIDE_FIRST };
  memset (self->squares, WALL, sizeof self->squares);
  memset (self->rows, 0xff, sizeof self->rows);
  memset (self->columns, 0xff, sizeof self->columns);
  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    board_toggle (self, square_of_point (point), EMPTY);
}

void
board_put (Board *self, int square, int piece)
{
  if (self->squares[square] != EMPTY)
    {
      unlist (self, self->squares[square], square);
      board_toggle (self, square, EMPTY);
    }
  if (piece != EMPTY)
    {
      list (self, piece, square);
      board_toggle (self, square, piece);
    }
  note_generals (self);
}

void
board_pass (Board *self)
{
  self->turn = qp_side_other (self->turn);
  self->key ^= qp_scramble (0);
}

/* Moves a piece to an empty square. */
static inline void
shift (Board *self, int from, int to)
{
  int piece = self->squares[from];

  board_toggle (self, from, EMPTY);
  board_toggle (self, to, piece);
  self->places[piece] ^= find_place (self->places[piece], from) * (guint64) (from ^ to);
  self->key ^= get_key (piece, from) ^ get_key (piece, to);
}

int
board_make (Board *self, Move move)
{
  int captured = self->squares[move_to (move)];

  if (captured != EMPTY)
    {
      unlist (self, captured, move_to (move));
      board_toggle (self, move_to (move), EMPTY);
    }
  shift (self, move_from (move), move_to (move));
  note_generals (self);
  board_pass (self);
  return captured;
}

void
board_unmake (Board *self, Move move, int captured)
{
  shift (self, move_to (move), move_from (move));
  if (captured != EMPTY)
    {
      list (self, captured, move_to (move));
      board_toggle (self, move_to (move), captured);
    }
  note_generals (self);
  board_pass (self);
}
