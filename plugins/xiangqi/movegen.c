#include "movegen.h"

const int straight_steps[4] = { UP, DOWN, LEFT, RIGHT };
static const int diagonal_steps[4] = { UP + LEFT, UP + RIGHT, DOWN + LEFT, DOWN + RIGHT };

typedef struct
{
  const guint8 *squares;
  QpSide side;
  gboolean quiet; /* whether moves that take nothing are wanted */
  Move *end;
} Generator;

static inline void
add (Generator *self, int from, int to)
{
  int target = self->squares[to];

  if (target == EMPTY ? self->quiet : side_of (target) == qp_side_other (self->side))
    *self->end++ = make_move (from, to);
}

static inline int
find_blocker (const guint8 *squares, int from, int step)
{
  do
    from += step;
  while (squares[from] == EMPTY);
  return from;
}

static inline void
add_palace_steps (Generator *self, int from, const int *steps)
{
  for (int i = 0; i < 4; i++)
    if (is_in_palace (self->side, from + steps[i]))
      add (self, from, from + steps[i]);
}

static inline void
add_elephant_moves (Generator *self, int from)
{
  for (int i = 0; i < 4; i++)
    {
      int eye = from + diagonal_steps[i];
      int to = eye + diagonal_steps[i];

      if (self->squares[eye] == EMPTY && !is_across_river (self->side, to))
        add (self, from, to);
    }
}

static inline void
add_horse_moves (Generator *self, int from)
{
  for (int i = 0; i < 4; i++)
    {
      int leg = from + straight_steps[i];
      int aside = i < 2 ? RIGHT : DOWN;

      if (self->squares[leg] == EMPTY)
        {
          add (self, from, leg + straight_steps[i] - aside);
          add (self, from, leg + straight_steps[i] + aside);
        }
    }
}

static inline void
add_line_moves (Generator *self, int from, gboolean needs_screen)
{
  for (int i = 0; i < 4; i++)
    {
      int step = straight_steps[i];
      int to = from + step;

      for (; self->squares[to] == EMPTY; to += step)
        add (self, from, to);
      if (needs_screen && self->squares[to] != WALL)
        to = find_blocker (self->squares, to, step);
      add (self, from, to);
    }
}

static inline void
add_soldier_moves (Generator *self, int from)
{
  add (self, from, from + forward (self->side));
  if (is_across_river (self->side, from))
    {
      add (self, from, from + LEFT);
      add (self, from, from + RIGHT);
    }
}

static inline void
add_piece_moves (Generator *self, int from, PieceType type)
{
  switch (type)
    {
    case GENERAL:
      add_palace_steps (self, from, straight_steps);
      break;
    case ADVISOR:
      add_palace_steps (self, from, diagonal_steps);
      break;
    case ELEPHANT:
      add_elephant_moves (self, from);
      break;
    case HORSE:
      add_horse_moves (self, from);
      break;
    case SOLDIER:
      add_soldier_moves (self, from);
      break;
    default:
      add_line_moves (self, from, type == CANNON);
      break;
    }
}

static inline int
generate (const Board *board, Move *moves, gboolean quiet)
{
  Generator generator = { board->squares, board->turn, quiet, moves };

  for (int rank = 0; rank < N_RANKS; rank++)
    for (int from = make_square (0, rank); board->squares[from] != WALL; from++)
      if (board->squares[from] != EMPTY && side_of (board->squares[from]) == board->turn)
        add_piece_moves (&generator, from, type_of (board->squares[from]));
  return (int) (generator.end - moves);
}

int
generate_moves (const Board *board, Move *moves)
{
  return generate (board, moves, TRUE);
}

int
generate_captures (const Board *board, Move *moves)
{
  return generate (board, moves, FALSE);
}

int
generate_legal_moves (const Board *board, Move *moves)
{
  Board trial = *board;
  int count = generate_moves (board, moves);
  int n_legal = 0;

  for (int i = 0; i < count; i++)
    {
      int captured = board_make (&trial, moves[i]);
      gboolean legal = !is_in_check (&trial, board->turn);

      board_unmake (&trial, moves[i], captured);
      if (legal)
        moves[n_legal++] = moves[i];
    }
  return n_legal;
}

gboolean
is_legal (const Board *board, Move move)
{
  Move moves[MAX_MOVES];
  Board after = *board;

  for (int i = generate_moves (board, moves) - 1; i >= 0; i--)
    if (moves[i] == move)
      {
        board_make (&after, move);
        return !is_in_check (&after, board->turn);
      }
  return FALSE;
}

gboolean
do_generals_face (const Board *board)
{
  return board->generals[RED] != 0
         && find_blocker (board->squares, board->generals[RED], UP) == board->generals[BLACK];
}

gboolean
is_in_check (const Board *board, QpSide side)
{
  const guint8 *squares = board->squares;
  QpSide enemy = qp_side_other (side);
  int general = board->generals[side];
  int soldier = make_piece (enemy, SOLDIER);
  int horse = make_piece (enemy, HORSE);

  if (general == 0)
    return FALSE;
  if (squares[general + forward (side)] == soldier || squares[general + LEFT] == soldier
      || squares[general + RIGHT] == soldier)
    return TRUE;

  for (int i = 0; i < 4; i++)
    {
      int first = find_blocker (squares, general, straight_steps[i]);
      int leg = general + diagonal_steps[i];

      if (squares[first] == make_piece (enemy, CHARIOT)
          || squares[first] == make_piece (enemy, GENERAL))
        return TRUE;
      if (squares[first] != WALL
          && squares[find_blocker (squares, first, straight_steps[i])]
               == make_piece (enemy, CANNON))
        return TRUE;
      if (squares[leg] == EMPTY
          && (squares[leg + (i < 2 ? UP : DOWN)] == horse
              || squares[leg + (i % 2 ? RIGHT : LEFT)] == horse))
        return TRUE;
    }
  return FALSE;
}
