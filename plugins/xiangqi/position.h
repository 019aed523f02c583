/* Pieces on squares, and making a move and taking it back. It knows nothing of what is legal. */
#pragma once

#include <qipan.h>

enum
{
  N_FILES = 9,
  N_RANKS = 10
};
enum
{
  RED = QP_SIDE_FIRST,
  BLACK = QP_SIDE_SECOND
};

typedef enum
{
  GENERAL = 1,
  ADVISOR,
  ELEPHANT,
  HORSE,
  CHARIOT,
  CANNON,
  SOLDIER,
  N_TYPES
} PieceType;

/* A piece is its type, plus 8 if it is Black's. */
enum
{
  EMPTY = 0,
  N_PIECES = 16,
  WALL = 16
};

/* The board lies within 16×16 squares of wall, so that no step needs a bounds check. */
enum
{
  N_SQUARES = 256,
  UP = -16,
  DOWN = 16,
  LEFT = -1,
  RIGHT = 1
};

/* from × 256 + to */
typedef guint16 Move;

typedef struct
{
  guint8 squares[N_SQUARES];
  guint16 rows[16]; /* a bit for each square of the row, or of the column, that is not empty */
  guint16 columns[16];
  guint64 places[N_PIECES]; /* the squares of each piece, a byte each */
  guint8 generals[2];       /* 0 in a lesson that leaves one out */
  QpSide turn;
  guint64 key;
} Board;

static inline int
make_piece (QpSide side, PieceType type)
{
  return side * 8 + (int) type;
}
static inline PieceType
type_of (int piece)
{
  return (PieceType) (piece & 7);
}

/* Of a piece or a wall, which belongs to neither side. Not of an empty square. */
static inline QpSide
side_of (int piece)
{
  return (QpSide) (piece >> 3);
}

/* Files count from Red's left and ranks from Red's side, both from 0, as in ICCS. */
static inline int
make_square (int file, int rank)
{
  return (12 - rank) * 16 + file + 3;
}
static inline int
file_of (int square)
{
  return (square & 15) - 3;
}
static inline int
rank_of (int square)
{
  return 12 - (square >> 4);
}

/* The rank as @side sees it: 0 is its own back rank. */
static inline int
own_rank (QpSide side, int square)
{
  return side == QP_SIDE_FIRST ? rank_of (square) : N_RANKS - 1 - rank_of (square);
}
static inline int
forward (QpSide side)
{
  return side == QP_SIDE_FIRST ? UP : DOWN;
}
static inline gboolean
is_across_river (QpSide side, int square)
{
  return own_rank (side, square) >= 5;
}
static inline gboolean
is_in_palace (QpSide side, int square)
{
  return ABS (file_of (square) - 4) <= 1 && (guint) own_rank (side, square) <= 2;
}

static inline int
square_of_point (QpPoint point)
{
  return make_square (point % N_FILES, N_RANKS - 1 - point / N_FILES);
}
static inline QpPoint
point_of_square (int square)
{
  return (N_RANKS - 1 - rank_of (square)) * N_FILES + file_of (square);
}

static inline Move
make_move (int from, int to)
{
  return (Move) (from << 8 | to);
}
static inline int
move_from (Move move)
{
  return move >> 8;
}
static inline int
move_to (Move move)
{
  return move & 255;
}
static inline QpMove
export_move (Move move)
{
  return qp_move_slide (point_of_square (move_from (move)), point_of_square (move_to (move)));
}
static inline Move
import_move (QpMove move)
{
  return make_move (square_of_point (qp_move_from (move)), square_of_point (qp_move_to (move)));
}

#define for_each_square(square, board, piece)                                                      \
  for (guint64 rest_ = (board)->places[piece], square; (square = rest_ & 255) != 0; rest_ >>= 8)

static inline int
count_pieces (const Board *board, int piece)
{
  return board->places[piece] == 0 ? 0 : (71 - __builtin_clzll (board->places[piece])) / 8;
}

/* Whether @side has a chariot, a horse or a cannon; and whether it has those or a soldier. */
static inline gboolean
has_officers (const Board *board, QpSide side)
{
  const guint64 *places = board->places + make_piece (side, 0);

  return (places[HORSE] | places[CHARIOT] | places[CANNON]) != 0;
}
static inline gboolean
has_attackers (const Board *board, QpSide side)
{
  return has_officers (board, side) || board->places[make_piece (side, SOLDIER)] != 0;
}

/* Fills an empty square or empties a full one, for a quick trial. The places, the generals and the
 * key are not told. */
static inline void
board_toggle (Board *self, int square, int piece)
{
  self->squares[square] = (guint8) piece;
  self->rows[square >> 4] ^= (guint16) (1 << (square & 15));
  self->columns[square & 15] ^= (guint16) (1 << (square >> 4));
}

void board_clear (Board *self);
void board_put (Board *self, int square, int piece);
void board_pass (Board *self);

/* Returns what was captured, which board_unmake() needs back. */
int board_make (Board *self, Move move);
void board_unmake (Board *self, Move move, int captured);
