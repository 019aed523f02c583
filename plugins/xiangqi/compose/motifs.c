/* The ways of winning material, each by an exact definition. Red wins it with the last move. */
#include "compose.h"
#include "study/gains.h"

/* Whether the side to move could take on @square and come out well ahead. */
static gboolean
wins_by (const Board *board, Move capture)
{
  Board after = *board;
  Move replies[MAX_MOVES];
  int gain = piece_points[type_of (board->squares[move_to (capture)])];

  if (gain < piece_points[HORSE] || !is_legal (board, capture))
    return FALSE;
  board_make (&after, capture);
  for (int i = generate_legal_moves (&after, replies); i-- > 0;)
    if (move_to (replies[i]) == move_to (capture))
      return gain > piece_points[type_of (after.squares[move_to (capture)])];
  return TRUE;
}

/* How many such captures the side to move has from one square, or to one; 0 stands for any. */
static int
count_threats (const Board *board, int from, int to)
{
  Move captures[MAX_MOVES];
  int count = 0;

  for (int i = generate_captures (board, captures); i-- > 0;)
    count += (from == 0 || move_from (captures[i]) == from)
             && (to == 0 || move_to (captures[i]) == to) && wins_by (board, captures[i]);
  return count;
}

/* With Red to move: the piece shields its general, or another piece, from a chariot or a cannon. */
static gboolean
is_pinned (const Board *board, int square)
{
  Board rest = get_board_without (board, square);
  Move captures[MAX_MOVES];

  for (int i = generate_captures (&rest, captures); i-- > 0;)
    {
      int from = move_from (captures[i]), to = move_to (captures[i]);

      if (are_in_line (from, to) && are_in_line (from, square) && are_in_line (to, square)
          && !can_reach (board, captures[i])
          && (to == rest.generals[BLACK] || wins_by (&rest, captures[i])))
        return TRUE;
    }
  return FALSE;
}

/* With Black to move: wherever the piece goes, it is lost there. */
static gboolean
is_trapped (const Board *board, int square)
{
  Move moves[MAX_MOVES];

  for (int i = generate_moves (board, moves); i-- > 0;)
    if (move_from (moves[i]) == square)
      {
        Board after = *board;

        board_make (&after, moves[i]);
        if (is_in_check (&after, QP_SIDE_SECOND)
            || count_threats (&after, 0, move_to (moves[i])) == 0)
          return FALSE;
      }
  return TRUE;
}

/* Of a check, after which the piece that moved takes. */
static const char *
name_check (const Line *line, int ply)
{
  int checkers[N_PIECES], to = move_to (line->moves[ply]);
  int count = list_checkers (&line->boards[ply + 1], QP_SIDE_FIRST, checkers);
  Board rest = get_board_without (&line->boards[ply + 1], to);

  if (move_from (line->moves[ply + 2]) != to
      || move_to (line->moves[ply + 2]) == move_to (line->moves[ply + 1]))
    return NULL;
  if (is_in_check (&rest, QP_SIDE_SECOND))
    return "discovered-check";
  return count == 1 && checkers[0] == to ? "checking-fork" : NULL;
}

static const char *
name_threat (const Line *line, int ply, MateFinder *finder)
{
  Board again = get_board_passed (&line->boards[ply + 1]);
  int from = move_from (line->moves[ply]), to = move_to (line->moves[ply]);
  int victim = move_to (line->moves[ply + 2]);

  if (victim == move_to (line->moves[ply + 1]))
    victim = move_from (line->moves[ply + 1]);
  if (count_threats (&again, 0, victim) == 0)
    return NULL;
  if (find_mate (finder, &again, BY_CHECKS, 2, NULL) != NO_MATE)
    return "mate-threat";
  if (count_threats (&again, to, 0) >= 2 && count_threats (&line->boards[ply], from, 0) == 0
      && move_from (line->moves[ply + 2]) == to)
    return "fork";
  if (is_pinned (&again, victim))
    return "pin";
  return is_trapped (&line->boards[ply + 1], victim) ? "trap" : NULL;
}

/* A capture that is offered beside one that would cost the piece which makes it. */
static gboolean
has_false_capture (const Board *board)
{
  Move captures[MAX_MOVES];

  for (int i = generate_legal_moves (board, captures); i-- > 0;)
    if (is_officer (type_of (board->squares[move_to (captures[i])]))
        && !wins_by (board, captures[i]))
      return TRUE;
  return FALSE;
}

const char *
name_gain (const Line *line, MateFinder *finder)
{
  int last = line->length - 1;
  Move replies[MAX_MOVES];

  if (!is_officer (line_get_victim (line, last))
      || generate_legal_moves (&line->boards[last + 1], replies) == 0)
    return NULL;
  if (last == 0)
    return has_false_capture (&line->boards[0])
               && find_cheapest_attacker (&line->boards[1], QP_SIDE_SECOND,
                                          move_to (line->moves[0]))
                    == 0
             ? "unprotected"
             : NULL;
  if (count_lead (&line->boards[2], QP_SIDE_FIRST)
        <= count_lead (&line->boards[0], QP_SIDE_FIRST) - 2
      && move_to (line->moves[1]) == move_to (line->moves[0]))
    return "sacrifice";
  if (is_officer (line_get_victim (line, last - 2)))
    return NULL;
  return line_checks (line, last - 2) ? name_check (line, last - 2)
                                      : name_threat (line, last - 2, finder);
}
