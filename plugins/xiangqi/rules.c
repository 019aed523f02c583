#include "rules.h"

#include "fen.h"
#include "movegen.h"

#include <glib/gi18n-lib.h>

static void
add_visit (QpPosition *self)
{
  /* Only a record that plays on past the draw fills the history. */
  if (self->n_visits == MAX_HISTORY)
    memmove (self->visits, self->visits + 1, sizeof (Visit) * (gsize) --self->n_visits);

  self->visits[self->n_visits++] =
    (Visit){ self->board.key, is_in_check (&self->board, self->board.turn) };
}

QpPosition *
position_new (const Board *board, int quiet_plies, int move_number)
{
  QpPosition *self = g_new0 (QpPosition, 1);

  self->board = *board;
  self->quiet_plies = quiet_plies;
  self->move_number = move_number;
  add_visit (self);
  return self;
}

static QpPosition *
create (const QpOptions *options, GError **error)
{
  const char *fen = qp_options_get (options, "fen");

  return fen_parse (fen != NULL ? fen : START_FEN, error);
}

static QpPosition *
copy (const QpPosition *self)
{
  return g_memdup2 (self, sizeof *self);
}

static void
destroy (QpPosition *self)
{
  g_free (self);
}

static QpSide
get_turn (const QpPosition *self)
{
  return self->board.turn;
}

static int
get_captures (const QpPosition *self, QpSide side)
{
  return self->captures[side];
}

static const char *
get_alert (const QpPosition *self)
{
  return self->visits[self->n_visits - 1].check ? N_ ("Check!") : NULL;
}

Repetition
judge_repetition (const Visit *visits, int n_visits, int times)
{
  int last = n_visits - 1;
  gboolean always_checked = TRUE;
  gboolean always_checking = TRUE;

  for (int i = last - 2; i >= 0; i -= 2)
    {
      always_checked &= visits[i + 2].check;
      always_checking &= visits[i + 1].check;
      if (visits[i].key == visits[last].key && --times == 0)
        {
          if (always_checked == always_checking)
            return REPETITION_DRAW;
          return always_checked ? REPETITION_WIN : REPETITION_LOSS;
        }
    }
  return REPETITION_NONE;
}

/* The endings that leave moves on the board. */
static QpOutcome
judge_history (const QpPosition *self)
{
  Repetition repetition = judge_repetition (self->visits, self->n_visits, 2);
  QpSide turn = self->board.turn;

  if (repetition == REPETITION_DRAW)
    return (QpOutcome){ QP_PHASE_OVER, QP_SIDE_NONE, N_ ("repetition") };
  if (repetition != REPETITION_NONE)
    return (QpOutcome){ QP_PHASE_OVER, repetition == REPETITION_WIN ? turn : qp_side_other (turn),
                        N_ ("perpetual check") };
  if (self->quiet_plies >= QUIET_PLY_LIMIT)
    return (QpOutcome){ QP_PHASE_OVER, QP_SIDE_NONE, N_ ("60 moves without a capture") };
  return (QpOutcome){ QP_PHASE_PLAYING, QP_SIDE_NONE, NULL };
}

static QpOutcome
get_outcome (const QpPosition *self)
{
  Move moves[MAX_MOVES];

  if (generate_legal_moves (&self->board, moves) > 0)
    return judge_history (self);
  return (QpOutcome){ QP_PHASE_OVER, qp_side_other (self->board.turn),
                      get_alert (self) != NULL ? N_ ("checkmate") : N_ ("stalemate") };
}

static int
list_moves (const QpPosition *self, QpMove *moves)
{
  Move legal[MAX_MOVES];
  int count =
    judge_history (self).phase == QP_PHASE_OVER ? 0 : generate_legal_moves (&self->board, legal);

  for (int i = 0; i < count; i++)
    moves[i] = export_move (legal[i]);
  return count;
}

static int
count_between (const Board *board, int from, int to)
{
  int step = file_of (from) == file_of (to) ? DOWN : RIGHT;
  int count = 0;

  for (int square = MIN (from, to) + step; square < MAX (from, to); square += step)
    count += board->squares[square] != EMPTY;
  return count;
}

static const char *
explain_cannon (const Board *board, int from, int to)
{
  if (board->squares[to] == EMPTY)
    return _ ("A cannon jumps only to capture");
  return count_between (board, from, to) == 0
           ? _ ("A cannon captures only by jumping over one piece")
           : _ ("A cannon jumps over exactly one piece");
}

/* Why the piece on @from cannot reach @to, given that it cannot. */
static const char *
explain_step (const Board *board, int from, int to)
{
  int files = ABS (file_of (to) - file_of (from));
  int ranks = ABS (rank_of (to) - rank_of (from));
  gboolean straight = files == 0 || ranks == 0;

  switch (type_of (board->squares[from]))
    {
    case GENERAL:
      return files + ranks == 1 ? _ ("The general must stay in the palace")
                                : _ ("The general moves one point along a file or rank");
    case ADVISOR:
      return files * ranks == 1 ? _ ("An advisor must stay in the palace")
                                : _ ("An advisor moves one point diagonally");
    case ELEPHANT:
      if (files != 2 || ranks != 2)
        return _ ("An elephant moves two points diagonally");
      return is_across_river (board->turn, to) ? _ ("An elephant cannot cross the river")
                                               : _ ("The elephant’s eye is blocked");
    case HORSE:
      return files * ranks == 2 ? _ ("The horse’s leg is blocked")
                                : _ ("A horse moves one point straight, then one diagonally");
    case CHARIOT:
      return straight ? _ ("A chariot cannot jump") : _ ("A chariot moves along a file or rank");
    case CANNON:
      return straight ? explain_cannon (board, from, to)
                      : _ ("A cannon moves along a file or rank");
    default:
      if (files + ranks != 1)
        return _ ("A soldier moves one point at a time");
      return ranks == 1 ? _ ("A soldier cannot move backwards")
                        : _ ("A soldier moves sideways only after crossing the river");
    }
}

static gboolean
can_reach (const Board *board, Move move)
{
  Move moves[MAX_MOVES];

  for (int i = generate_moves (board, moves) - 1; i >= 0; i--)
    if (moves[i] == move)
      return TRUE;
  return FALSE;
}

/* Why the rules of movement refuse @move, or NULL if they allow it. */
static const char *
find_fault (const Board *board, QpMove move)
{
  Board after = *board;
  int from, to;

  if (move == QP_MOVE_PASS)
    return _ ("There is no passing in xiangqi");
  if (qp_move_from (move) == QP_POINT_NONE
      || board->squares[square_of_point (qp_move_from (move))] == EMPTY)
    return _ ("There is no piece to move there");

  from = move_from (import_move (move));
  to = move_to (import_move (move));
  if (side_of (board->squares[from]) != board->turn)
    return board->turn == QP_SIDE_FIRST ? _ ("It is Red’s turn") : _ ("It is Black’s turn");
  if (board->squares[to] != EMPTY && side_of (board->squares[to]) == board->turn)
    return _ ("One of your own pieces stands there");
  if (!can_reach (board, make_move (from, to)))
    return explain_step (board, from, to);

  board_make (&after, make_move (from, to));
  if (!is_in_check (&after, board->turn))
    return NULL;
  if (do_generals_face (&after))
    return _ ("The generals may not face each other on an open file");
  return is_in_check (board, board->turn) ? _ ("Your general is in check")
                                          : _ ("That would put your general in check");
}

static void
advance (QpPosition *self, Move move)
{
  QpSide mover = self->board.turn;

  self->quiet_plies++;
  self->move_number += mover == QP_SIDE_SECOND;
  if (board_make (&self->board, move) != EMPTY)
    {
      self->captures[mover]++;
      self->quiet_plies = 0;
      self->n_visits = 0;
    }
  add_visit (self);
}

static gboolean
play (QpPosition *self, QpMove move, GError **error)
{
  const char *fault = find_fault (&self->board, move);

  if ((fault != NULL ? get_outcome (self) : judge_history (self)).phase == QP_PHASE_OVER)
    return qp_fail_game_over (error);
  if (fault != NULL)
    return qp_fail (error, QP_ERROR_ILLEGAL, "%s", fault);

  advance (self, import_move (move));
  return TRUE;
}

/* Players often repeat or play on where these rules would have stopped them. */
static gboolean
force (QpPosition *self, QpSide side, QpMove move)
{
  if (side != self->board.turn || find_fault (&self->board, move) != NULL)
    return FALSE;

  advance (self, import_move (move));
  return TRUE;
}

const QpRules xiangqi_rules = {
  .size = sizeof (QpRules),
  .create = create,
  .copy = copy,
  .free = destroy,
  .get_turn = get_turn,
  .list_moves = list_moves,
  .play = play,
  .force = force,
  .get_outcome = get_outcome,
  .get_captures = get_captures,
  .get_alert = get_alert,
};
