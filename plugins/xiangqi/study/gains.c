#include "gains.h"

#include "ai/exchange.h"
#include "movegen.h"

enum
{
  MAX_NODES = 1500000,
  FREE_CHECKS = 2,
  HOLDING_PLIES = 3,
  EXCHANGE_PLIES = 6,
  MAX_PLIES = 32,
};

typedef struct
{
  Board board;
  QpSide solver;
  int surplus; /* of the solver's lead over the one that is wanted */
  int ply;
  int nodes_left;
  Move best[MAX_PLIES]; /* the move that last succeeded at each ply */
} Trial;

int
count_lead (const Board *board, QpSide side)
{
  int lead = 0;

  for (PieceType type = ADVISOR; type < N_TYPES; type++)
    lead += piece_points[type]
            * (count_pieces (board, make_piece (side, type))
               - count_pieces (board, make_piece (qp_side_other (side), type)));
  return lead;
}

static int
get_swing (const Trial *self, int captured)
{
  return piece_points[type_of (captured)] * (side_of (captured) == self->solver ? -1 : 1);
}

static int
enter (Trial *self, Move move)
{
  int captured = board_make (&self->board, move);

  self->surplus += get_swing (self, captured);
  self->nodes_left--;
  self->ply++;
  return captured;
}

static void
leave (Trial *self, Move move, int captured)
{
  board_unmake (&self->board, move, captured);
  self->surplus -= get_swing (self, captured);
  self->ply--;
}

static int
get_victim_points (const Trial *self, Move move)
{
  return piece_points[type_of (self->board.squares[move_to (move)])];
}

/* A @careful order puts last what gives a piece away, and early what saves one. */
static int
rate_move (Trial *self, Move move, gboolean careful)
{
  Board *board = &self->board;
  int rating = 4 * get_victim_points (self, move) + 5 * (move == self->best[self->ply]);

  if (!careful)
    return rating;
  if (!exchange_reaches (board, move, 0))
    return -1;
  if (find_cheapest_attacker (board, qp_side_other (board->turn), move_from (move)) != 0)
    rating += piece_points[type_of (board->squares[move_from (move)])];
  return rating;
}

static void
sort_moves (Trial *self, Move *moves, int count, gboolean careful)
{
  int ratings[MAX_MOVES];

  for (int i = 0; i < count; i++)
    {
      Move move = moves[i];
      int rating = rate_move (self, move, careful), at = i;

      for (; at > 0 && ratings[at - 1] < rating; at--)
        {
          moves[at] = moves[at - 1];
          ratings[at] = ratings[at - 1];
        }
      moves[at] = move;
      ratings[at] = rating;
    }
}

/* Whether @move takes enough to make the lead the solver's, or to take it away. */
static gboolean
turns_balance (const Trial *self, Move move)
{
  int points = get_victim_points (self, move);

  return self->board.turn == self->solver ? self->surplus + points >= 0 : self->surplus < points;
}

/* Keeps the @moves that do so, or check. Returns how many. */
static int
keep_sharp_moves (Trial *self, Move *moves, int count)
{
  Board *board = &self->board;
  int general = board->generals[qp_side_other (board->turn)], n_kept = 0;

  for (int i = 0; i < count; i++)
    {
      gboolean sharp = turns_balance (self, moves[i]);

      if (!sharp && may_check (general, moves[i]))
        {
          int captured = board_make (board, moves[i]);

          sharp = is_in_check (board, board->turn);
          board_unmake (board, moves[i], captured);
        }
      if (sharp)
        moves[n_kept++] = moves[i];
    }
  return n_kept;
}

static gboolean
is_checked (const Trial *self)
{
  return is_in_check (&self->board, self->board.turn);
}

/* Whether the solver has the lead after @depth plies and the exchanges that follow. On the last of
 * those plies only checks and captures are tried. */
static gboolean
keeps_lead (Trial *self, int depth)
{
  gboolean solving = self->board.turn == self->solver, leads = self->surplus >= 0;
  gboolean may_rest = depth <= 1 && !is_checked (self), succeeds = FALSE;
  Move moves[MAX_MOVES];
  int count;

  if (self->nodes_left < 0)
    return FALSE;
  if (depth <= -EXCHANGE_PLIES || (may_rest && leads == solving))
    return leads;

  count = (may_rest && depth < 1 ? generate_captures : generate_moves) (&self->board, moves);
  if (may_rest)
    count = keep_sharp_moves (self, moves, count);
  sort_moves (self, moves, count, FALSE);
  for (int i = 0; i < count && !succeeds; i++)
    if (is_safe (&self->board, moves[i]))
      {
        int captured = enter (self, moves[i]);

        succeeds = keeps_lead (self, depth - 1) == solving;
        leave (self, moves[i], captured);
        if (succeeds)
          self->best[self->ply] = moves[i];
      }
  return succeeds == solving;
}

static gboolean gains (Trial *self, int n_moves, int n_checks);

/* With the other side to move, and @n_moves left to the solver. */
static gboolean
has_defence (Trial *self, int n_moves, int n_checks)
{
  Move moves[MAX_MOVES];
  gboolean holds = FALSE;
  int count;

  if (self->surplus >= 0 && keeps_lead (self, HOLDING_PLIES))
    return FALSE;
  if (n_moves == 0 && self->surplus < 0 && !is_checked (self))
    return TRUE;

  count = generate_moves (&self->board, moves);
  sort_moves (self, moves, count, n_moves > 0);
  for (int i = 0; i < count && !holds; i++)
    if (is_safe (&self->board, moves[i]))
      {
        int captured = enter (self, moves[i]);
        gboolean is_free = n_checks > 0 && is_checked (self);

        holds = n_moves == 0 || !gains (self, n_moves + is_free, n_checks - is_free);
        leave (self, moves[i], captured);
        if (holds)
          self->best[self->ply] = moves[i];
      }
  return holds;
}

static gboolean
gains (Trial *self, int n_moves, int n_checks)
{
  Move moves[MAX_MOVES];
  int count = generate_moves (&self->board, moves);
  gboolean wins = FALSE;

  if (n_moves == 1)
    count = keep_sharp_moves (self, moves, count);
  sort_moves (self, moves, count, FALSE);
  for (int i = 0; i < count && !wins && self->nodes_left >= 0; i++)
    if (is_safe (&self->board, moves[i]))
      {
        int captured = enter (self, moves[i]);

        wins = !has_defence (self, n_moves - 1, n_checks);
        leave (self, moves[i], captured);
        if (wins)
          self->best[self->ply] = moves[i];
      }
  return wins;
}

int
find_gain (const Board *board, QpSide solver, int lead, int limit, Move *move)
{
  Trial trial = { *board, solver, count_lead (board, solver) - lead, 0, MAX_NODES };
  gboolean solving = board->turn == solver;
  int n_moves = solving;

  while (n_moves <= limit
         && (solving ? !gains (&trial, n_moves, FREE_CHECKS)
                     : has_defence (&trial, n_moves, FREE_CHECKS)))
    n_moves++;
  if (move != NULL)
    *move = solving == (n_moves <= limit) ? trial.best[0] : 0;
  return n_moves <= limit ? n_moves : -1;
}
