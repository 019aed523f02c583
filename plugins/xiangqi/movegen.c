#include "movegen.h"

#define ALWAYS_INLINE static inline __attribute__ ((always_inline))

typedef struct
{
  const Board *board;
  QpSide side;
  gboolean captures; /* otherwise the moves that take nothing */
  Move *end;
} Generator;

/* With no branch, as none of these could be predicted. */
ALWAYS_INLINE void
add_if (Generator *self, int from, int to, gboolean allowed)
{
  int target = self->board->squares[to];

  *self->end = make_move (from, to);
  self->end +=
    allowed
    & (self->captures
         ? (guint) (target - make_piece (qp_side_other (self->side), GENERAL)) < N_TYPES - 1
         : target == EMPTY);
}

ALWAYS_INLINE void
add_palace_steps (Generator *self, int from, const int *steps)
{
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    add_if (self, from, from + steps[i], is_in_palace (self->side, from + steps[i]));
}

ALWAYS_INLINE void
add_elephant_moves (Generator *self, int from)
{
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    {
      int eye = from + diagonal_steps[i], to = eye + diagonal_steps[i];

      add_if (self, from, to,
              (self->board->squares[eye] == EMPTY) & !is_across_river (self->side, to));
    }
}

ALWAYS_INLINE void
add_horse_moves (Generator *self, int from)
{
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    {
      int leg = from + straight_steps[i], aside = i < 2 ? RIGHT : DOWN;

      add_if (self, from, leg + straight_steps[i] - aside, self->board->squares[leg] == EMPTY);
      add_if (self, from, leg + straight_steps[i] + aside, self->board->squares[leg] == EMPTY);
    }
}

ALWAYS_INLINE void
add_line_moves (Generator *self, int from, gboolean needs_screen)
{
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    {
      int step = straight_steps[i], blocker = find_blocker (self->board, from, step);

      if (self->captures)
        add_if (self, from, needs_screen ? find_blocker (self->board, blocker, step) : blocker,
                TRUE);
      else
        for (int to = from + step; to != blocker; to += step)
          *self->end++ = make_move (from, to);
    }
}

ALWAYS_INLINE void
add_soldier_moves (Generator *self, int from)
{
  add_if (self, from, from + forward (self->side), TRUE);
  add_if (self, from, from + LEFT, is_across_river (self->side, from));
  add_if (self, from, from + RIGHT, is_across_river (self->side, from));
}

ALWAYS_INLINE int
generate (const Board *board, Move *moves, gboolean captures)
{
  QpSide side = board->turn;
  Generator self = { board, side, captures, moves };

  for_each_square (from, board, make_piece (side, SOLDIER))
    add_soldier_moves (&self, (int) from);
  for_each_square (from, board, make_piece (side, HORSE))
    add_horse_moves (&self, (int) from);
  for_each_square (from, board, make_piece (side, CANNON))
    add_line_moves (&self, (int) from, TRUE);
  for_each_square (from, board, make_piece (side, CHARIOT))
    add_line_moves (&self, (int) from, FALSE);
  for_each_square (from, board, make_piece (side, ELEPHANT))
    add_elephant_moves (&self, (int) from);
  for_each_square (from, board, make_piece (side, ADVISOR))
    add_palace_steps (&self, (int) from, diagonal_steps);
  for_each_square (from, board, make_piece (side, GENERAL))
    add_palace_steps (&self, (int) from, straight_steps);
  return (int) (self.end - moves);
}

int
generate_captures (const Board *board, Move *moves)
{
  return generate (board, moves, TRUE);
}

int
generate_quiet_moves (const Board *board, Move *moves)
{
  return generate (board, moves, FALSE);
}

int
generate_moves (const Board *board, Move *moves)
{
  int n_captures = generate_captures (board, moves);

  return n_captures + generate_quiet_moves (board, moves + n_captures);
}

gboolean
can_reach (const Board *board, Move move)
{
  int from = move_from (move), to = move_to (move), step = ABS (to - from);
  int piece = board->squares[from], target = board->squares[to];
  QpSide side = board->turn;

  if (piece == EMPTY || side_of (piece) != side
      || (target != EMPTY && side_of (target) != qp_side_other (side)))
    return FALSE;

  switch (type_of (piece))
    {
    case GENERAL:
      return (step == RIGHT || step == DOWN) && is_in_palace (side, to);
    case ADVISOR:
      return are_diagonal_neighbours (from, to) && is_in_palace (side, to);
    case ELEPHANT:
      return ABS (step - 2 * DOWN) == 2 && board->squares[(from + to) / 2] == EMPTY
             && !is_across_river (side, to);
    case HORSE:
      return are_a_horse_apart (from, to) && board->squares[get_leg (from, to)] == EMPTY;
    case SOLDIER:
      return to == from + forward (side) || (step == RIGHT && is_across_river (side, from));
    default:
      return are_in_line (from, to)
             && count_between (board, from, to) == (type_of (piece) == CANNON && target != EMPTY);
    }
}

static inline void
swap_in (Board *board, int square, int piece)
{
  if ((board->squares[square] == EMPTY) != (piece == EMPTY))
    board_toggle (board, square, piece);
  board->squares[square] = (guint8) piece;
}

gboolean
is_safe (Board *board, Move move)
{
  int from = move_from (move), to = move_to (move);
  int piece = board->squares[from], target = board->squares[to];
  int general = type_of (piece) == GENERAL ? to : board->generals[side_of (piece)];
  gboolean safe;

  board_toggle (board, from, EMPTY);
  swap_in (board, to, piece);
  safe = general == 0 || !is_attacked_as_general (board, side_of (piece), general);
  swap_in (board, to, target);
  board_toggle (board, from, piece);
  return safe;
}

/* The rows, in the high half, and the columns, in the low, whose squares may matter to a general.
 */
static guint32
find_sensitive_lines (const Board *board, int general)
{
  static const PieceType shooters[] = { GENERAL, CHARIOT, CANNON };
  QpSide enemy = qp_side_other (board->turn);
  guint32 lines = 0;

  for (guint i = 0; i < G_N_ELEMENTS (shooters); i++)
    for_each_square (square, board, make_piece (enemy, shooters[i]))
      if (are_in_line ((int) square, general)
          && count_between (board, (int) square, general) <= 1 + (shooters[i] == CANNON))
        lines |=
          (int) square >> 4 == general >> 4 ? 0x10000U << (general >> 4) : 1U << (general & 15);

  for_each_square (square, board, make_piece (enemy, HORSE))
    if (are_a_horse_apart ((int) square, general))
      lines |= 1U << (get_leg ((int) square, general) & 15);
  return lines;
}

int
generate_legal_moves (const Board *board, Move *moves)
{
  Board trial = *board;
  int general = board->generals[board->turn];
  guint32 lines = general == 0                       ? 0
                  : is_in_check (board, board->turn) ? G_MAXUINT32
                                                     : find_sensitive_lines (board, general);
  int count = generate_moves (board, moves), n_legal = 0;

  for (int i = 0; i < count; i++)
    {
      int from = move_from (moves[i]), to = move_to (moves[i]);
      gboolean sensitive = lines != 0
                           && (lines
                               & (0x10000U << (from >> 4) | 0x10000U << (to >> 4)
                                  | 1U << (from & 15) | 1U << (to & 15)))
                                != 0;

      if ((!sensitive && from != general) || is_safe (&trial, moves[i]))
        moves[n_legal++] = moves[i];
    }
  return n_legal;
}

gboolean
is_legal (const Board *board, Move move)
{
  Board trial = *board;

  return can_reach (board, move) && is_safe (&trial, move);
}
