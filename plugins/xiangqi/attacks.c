#include "attacks.h"

int
count_between (const Board *board, int from, int to)
{
  int low = MIN (from, to), high = MAX (from, to);
  gboolean across = low >> 4 == high >> 4;
  guint bits = across ? board->rows[low >> 4] & ((1U << (high & 15)) - (2U << (low & 15)))
                      : board->columns[low & 15] & ((1U << (high >> 4)) - (2U << (low >> 4)));
  int count = 0;

  for (; bits != 0; bits &= bits - 1)
    count++;
  return count;
}

static inline gboolean
is_shot_at (const Board *board, QpSide enemy, int general, int step)
{
  int first = find_blocker (board, general, step);
  int first_piece = board->squares[first],
      second_piece = board->squares[find_blocker (board, first, step)];
  int nobody = make_piece (enemy, 0);

  return (first_piece == nobody + CHARIOT) | (first_piece == nobody + GENERAL)
         | (second_piece == nobody + CANNON);
}

/* A piece that a trial has taken is still among the places, so each is looked at. */
static inline int
find_horse (const Board *board, QpSide side, int target)
{
  for_each_square (from, board, make_piece (side, HORSE))
    if (are_a_horse_apart ((int) from, target) && board->squares[from] == make_piece (side, HORSE)
        && board->squares[get_leg ((int) from, target)] == EMPTY)
      return (int) from;
  return 0;
}

gboolean
is_attacked_as_general (const Board *board, QpSide side, int general)
{
  QpSide enemy = qp_side_other (side);
  int soldier = make_piece (enemy, SOLDIER);

  return (is_shot_at (board, enemy, general, UP) | is_shot_at (board, enemy, general, DOWN)
          | is_shot_at (board, enemy, general, LEFT) | is_shot_at (board, enemy, general, RIGHT)
          | (board->squares[general + forward (side)] == soldier)
          | (board->squares[general + LEFT] == soldier)
          | (board->squares[general + RIGHT] == soldier))
         || find_horse (board, enemy, general) != 0;
}

gboolean
do_generals_face (const Board *board)
{
  return board->generals[RED] != 0
         && find_blocker (board, board->generals[RED], UP) == board->generals[BLACK];
}

static inline int
find_guard (const Board *board, QpSide side, int square)
{
  if (is_across_river (side, square))
    return 0;

  for (int i = 0; i < 4; i++)
    {
      int next = square + diagonal_steps[i], beyond = next + diagonal_steps[i];

      if (board->squares[next] == make_piece (side, ADVISOR) && is_in_palace (side, square))
        return next;
      if (board->squares[next] == EMPTY && board->squares[beyond] == make_piece (side, ELEPHANT))
        return beyond;
    }
  return 0;
}

static inline int
find_soldier (const Board *board, QpSide side, int square)
{
  int soldier = make_piece (side, SOLDIER);

  if (board->squares[square - forward (side)] == soldier)
    return square - forward (side);
  if (!is_across_river (side, square))
    return 0;
  if (board->squares[square + LEFT] == soldier)
    return square + LEFT;
  return board->squares[square + RIGHT] == soldier ? square + RIGHT : 0;
}

int
find_cheapest_attacker (const Board *board, QpSide side, int square)
{
  int chariot = 0, general = 0, found;

  if ((found = find_soldier (board, side, square)) != 0
      || (found = find_guard (board, side, square)) != 0
      || (found = find_horse (board, side, square)) != 0)
    return found;

#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    {
      int first = find_blocker (board, square, straight_steps[i]);
      int second = find_blocker (board, first, straight_steps[i]);

      if (board->squares[second] == make_piece (side, CANNON))
        return second;
      if (board->squares[first] == make_piece (side, CHARIOT))
        chariot = first;
      if (board->squares[square + straight_steps[i]] == make_piece (side, GENERAL))
        general = first;
    }
  if (chariot != 0)
    return chariot;
  return is_in_palace (side, square) ? general : 0;
}
