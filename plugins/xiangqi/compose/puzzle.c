/* What the ways of composing share: boards, lines, and asking the judge. */
#include "compose.h"
#include "fen.h"

#include <stdio.h>

void
line_start (Line *self, const Board *board)
{
  self->length = 0;
  self->boards[0] = *board;
}

void
line_add (Line *self, Move move)
{
  self->moves[self->length++] = move;
  self->boards[self->length] = self->boards[self->length - 1];
  board_make (&self->boards[self->length], move);
}

guint64
line_get_idea (const Line *self)
{
  guint64 ideas[2] = { 0 };

  for (int mirrored = 0; mirrored < 2; mirrored++)
    for (int ply = 0; ply < self->length; ply += 2)
      {
        int to = move_to (self->moves[ply]), general = self->boards[ply].generals[BLACK];

        if (mirrored)
          {
            to = make_square (N_FILES - 1 - file_of (to), rank_of (to));
            general = make_square (N_FILES - 1 - file_of (general), rank_of (general));
          }
        ideas[mirrored] = qp_scramble (ideas[mirrored] + (guint64) make_move (general, to) * N_TYPES
                                       + line_get_mover (self, ply));
      }
  return MIN (ideas[0], ideas[1]);
}

Board
turn_round (const Board *board)
{
  Board turned;

  board_clear (&turned);
  for (int piece = 0; piece < N_PIECES; piece++)
    for_each_square (square, board, piece)
      board_put (&turned, square_of_point (N_FILES * N_RANKS - 1 - point_of_square ((int) square)),
                 piece ^ 8);
  if (board->turn == QP_SIDE_FIRST)
    board_pass (&turned);
  return turned;
}

Board
get_board_without (const Board *board, int square)
{
  Board rest = *board;

  board_put (&rest, square, EMPTY);
  return rest;
}

Board
get_board_passed (const Board *board)
{
  Board passed = *board;

  board_pass (&passed);
  return passed;
}

int
list_checkers (const Board *board, QpSide side, int *squares)
{
  Board trial = board->turn == side ? *board : get_board_passed (board);
  Move captures[MAX_MOVES];
  int count = 0;

  for (int i = generate_captures (&trial, captures); i-- > 0;)
    if (move_to (captures[i]) == board->generals[qp_side_other (side)])
      squares[count++] = move_from (captures[i]);
  return count;
}

gboolean
puzzle_play_out (Puzzle *self, const Board *board)
{
  g_autofree QpPosition *start = position_new (board, 0, 1);
  Goal goal = { self->goal, self->number, QP_SIDE_FIRST, start };
  QpPosition position = *start;
  Move move;

  line_start (&self->line, &start->board);
  while (self->line.length < MAX_LINE && goal_judge (&goal, &position, &move))
    {
      if (move == 0)
        return self->line.length % 2 == 1;
      line_add (&self->line, move);
      position_advance (&position, move);
    }
  return FALSE;
}

int
puzzle_count_answers (const Puzzle *self, int ply, int limit)
{
  g_autofree QpPosition *start = position_new (&self->line.boards[0], 0, 1);
  Goal goal = { self->goal, self->number, QP_SIDE_FIRST, start };
  QpPosition position = *start;
  Move moves[MAX_MOVES];
  int count = 1;

  for (int i = 0; i < ply; i++)
    position_advance (&position, self->line.moves[i]);
  for (int i = generate_legal_moves (&position.board, moves); i-- > 0 && count < limit;)
    if (moves[i] != self->line.moves[ply])
      {
        QpPosition after = position;

        position_advance (&after, moves[i]);
        count += goal_judge (&goal, &after, NULL);
      }
  return count;
}

void
puzzle_print (const Puzzle *self)
{
  static const char *const tasks[N_GOALS] = {
    "mate-in-", "checks", "material", "defence", "endgame", "draw",
  };
  g_autofree char *fen = fen_write (&self->line.boards[0], (int[]){ 0, 1 });

  printf ("(;GM[7]SZ[9:10]FEN[%s]QP[%s", fen, tasks[self->goal]);
  if (self->goal == GOAL_MATE)
    printf ("%d", self->number);
  printf ("]QS[%s]", goal_names[self->goal]);
  if (self->number > 0)
    printf ("QA[%d]", self->number);
  printf ("QTH[%s]", self->subject);
  for (int ply = 0; ply < self->line.length; ply++)
    {
      int from = move_from (self->line.moves[ply]), to = move_to (self->line.moves[ply]);

      printf (";%c[%c%d%c%d]", "WB"[ply % 2], 'a' + file_of (from), rank_of (from),
              'a' + file_of (to), rank_of (to));
    }
  printf (")\n");
  fflush (stdout);
}

Tally *
tally_new (void)
{
  return g_hash_table_new (NULL, NULL);
}

static gpointer
get_key (const char *name, guint64 number)
{
  return GSIZE_TO_POINTER (qp_scramble (g_str_hash (name)) + number);
}

int
tally_get (Tally *self, const char *name, guint64 number)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self, get_key (name, number)));
}

void
tally_add (Tally *self, const char *name, guint64 number)
{
  g_hash_table_insert (self, get_key (name, number),
                       GINT_TO_POINTER (tally_get (self, name, number) + 1));
}
