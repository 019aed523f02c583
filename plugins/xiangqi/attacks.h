/* What attacks a square: lines from the bits of each row and column, and steps from the squares. */
#pragma once

#include "position.h"

static const int straight_steps[4] = { UP, DOWN, LEFT, RIGHT };
static const int diagonal_steps[4] = { UP + LEFT, UP + RIGHT, DOWN + LEFT, DOWN + RIGHT };

/* The next piece or wall from @square. The wall is thick enough to ask twice. */
static inline int
find_blocker (const Board *board, int square, int step)
{
  int row = square >> 4 & 15, column = square & 15;

  if (step == RIGHT)
    return square + 1 + __builtin_ctz ((guint) board->rows[row] >> (column + 1));
  if (step == DOWN)
    return square + DOWN * (1 + __builtin_ctz ((guint) board->columns[column] >> (row + 1)));
  if (step == LEFT)
    return row * 16 + 31 - __builtin_clz (board->rows[row] & ((1U << column) - 1));
  return (31 - __builtin_clz (board->columns[column] & ((1U << row) - 1))) * 16 + column;
}

static inline gboolean
are_in_line (int a, int b)
{
  return ((a ^ b) & 0x0f) == 0 || ((a ^ b) & 0xf0) == 0;
}

static inline gboolean
are_diagonal_neighbours (int a, int b)
{
  return ABS (ABS (a - b) - DOWN) == 1;
}

static inline gboolean
are_a_horse_apart (int a, int b)
{
  const guint64 jumps =
    1ULL << (DOWN - 2) | 1ULL << (DOWN + 2) | 1ULL << (2 * DOWN - 1) | 1ULL << (2 * DOWN + 1);

  return ABS (a - b) < 64 && (jumps >> ABS (a - b) & 1) != 0;
}

/* The square that must be empty for a horse to make this jump. */
static inline int
get_leg (int from, int to)
{
  if (ABS (to - from) > DOWN + 2)
    return from + (to > from ? DOWN : UP);
  return from + ((to & 15) > (from & 15) ? RIGHT : LEFT);
}

/* How many pieces stand between two squares that are in line. */
int count_between (const Board *board, int from, int to);

/* Whether a general of @side on @general is attacked. Facing generals count. */
gboolean is_attacked_as_general (const Board *board, QpSide side, int general);

static inline gboolean
is_in_check (const Board *board, QpSide side)
{
  return board->generals[side] != 0 && is_attacked_as_general (board, side, board->generals[side]);
}

gboolean do_generals_face (const Board *board);

/* The square of the cheapest piece of @side that could take on @square, or 0. Pins are ignored. */
int find_cheapest_attacker (const Board *board, QpSide side, int square);

/* If not, @move neither gives nor allows a check on @general that was not there before. */
static inline gboolean
may_bear_on (int general, Move move)
{
  return are_in_line (general, move_from (move)) || are_in_line (general, move_to (move))
         || are_diagonal_neighbours (general, move_from (move));
}

/* If not, @move gives no check to @general. */
static inline gboolean
may_check (int general, Move move)
{
  return may_bear_on (general, move) || are_a_horse_apart (general, move_to (move));
}
