#include "search.h"

#include "evaluate.h"

enum
{
  FUTILITY_DEPTH = 3,
  FUTILITY_MARGIN = 130, /* for each ply of depth */
  DELTA_MARGIN = 160,
  NULL_MOVE_DEPTH = 3,
  REDUCTION_DEPTH = 3,
  UNREDUCED_MOVES = 3,
};

static int search (Searcher *self, int depth, int ply, int alpha, int beta, QpLine *line);

void
searcher_set_position (Searcher *self, const QpPosition *position)
{
  self->board = position->board;
  self->root = position->n_visits - 1;
  self->fresh_plies[0] = self->root;
  self->quiet_plies[0] = position->quiet_plies;
  memcpy (self->visits, position->visits, sizeof position->visits);
}

static gboolean
is_checked (const Searcher *self, int ply)
{
  return self->visits[self->root + ply].check;
}

/* Notes that the board now shows the position after @ply. */
static void
enter (Searcher *self, int ply, gboolean captured)
{
  self->visits[self->root + ply + 1] =
    (Visit){ self->board.key, is_in_check (&self->board, self->board.turn) };
  self->fresh_plies[ply + 1] = captured ? 0 : self->fresh_plies[ply] + 1;
  self->quiet_plies[ply + 1] = captured ? 0 : self->quiet_plies[ply] + 1;
}

/* Makes @move if it is legal. */
static gboolean
try_move (Searcher *self, int ply, Move move, int *captured)
{
  QpSide mover = self->board.turn;

  *captured = board_make (&self->board, move);
  if (is_in_check (&self->board, mover))
    {
      board_unmake (&self->board, move, *captured);
      return FALSE;
    }
  enter (self, ply, *captured != EMPTY);
  return TRUE;
}

static gboolean
is_overlooked (const Searcher *self, int ply, Move move)
{
  int from = move_from (move), to = move_to (move);

  return ply % 2 == 1 && !is_checked (self, ply)
         && ABS (file_of (to) - file_of (from)) + ABS (rank_of (to) - rank_of (from)) > self->sight;
}

static int
quiesce (Searcher *self, int plies_left, int ply, int alpha, int beta)
{
  gboolean checked = is_checked (self, ply);
  int standing, best;
  Picker picker;

  if (qp_meter_tick (&self->meter))
    return 0;
  if (ply >= MAX_PLY - 1 || (plies_left <= 0 && !checked))
    return evaluate (&self->board);

  best = standing = checked ? ply - QP_SCORE_WIN : evaluate (&self->board);
  if (best >= beta)
    return best;

  picker_init (&picker, &self->board, &self->lessons, ply, 0, !checked);
  for (Move move; best < beta && (move = picker_next (&picker)) != 0;)
    {
      int gain = piece_values[type_of (self->board.squares[move_to (move)])];
      int captured, score;

      if (!checked && standing + gain + DELTA_MARGIN <= MAX (alpha, best))
        break;
      if (is_overlooked (self, ply, move) || !try_move (self, ply, move, &captured))
        continue;

      score = -quiesce (self, plies_left - 1, ply + 1, -beta, -MAX (alpha, best));
      board_unmake (&self->board, move, captured);
      best = MAX (best, score);
    }
  return best;
}

/* One repeat is scored as the ruling that repeating on would bring. A perpetual checker can still
 * turn aside, so that counts as nearly a win but not as a proof. */
static gboolean
judge_history (const Searcher *self, int ply, int *score)
{
  int span = self->fresh_plies[ply];
  Repetition repetition = judge_repetition (self->visits + self->root + ply - span, span + 1, 1);

  *score = QP_SCORE_PROVEN * ((repetition == REPETITION_WIN) - (repetition == REPETITION_LOSS));
  return repetition != REPETITION_NONE
         || (self->quiet_plies[ply] >= QUIET_PLY_LIMIT && !is_checked (self, ply));
}

/* Whether the position is so good that it would hold even after a pass. */
static gboolean
survives_pass (Searcher *self, int depth, int ply, int beta)
{
  gboolean follows_pass = self->fresh_plies[ply] == 0 && self->quiet_plies[ply] > 0;
  QpLine unused;
  int score;

  if (depth < NULL_MOVE_DEPTH || follows_pass || !has_officers (&self->board))
    return FALSE;

  board_pass (&self->board);
  enter (self, ply, FALSE);
  self->fresh_plies[ply + 1] = 0;
  score = -search (self, depth - 3 - depth / 5, ply + 1, -beta, 1 - beta, &unused);
  board_pass (&self->board);
  return score >= beta;
}

static int
get_reduction (int depth, int n_tried, gboolean principal)
{
  if (depth < REDUCTION_DEPTH || n_tried < UNREDUCED_MOVES)
    return 0;
  return MIN ((int) (g_bit_storage ((gulong) depth) * g_bit_storage ((gulong) n_tried)) / 5
                - principal,
              depth - 2);
}

/* Scores a move just made: by a cheap test that it is no better than @alpha, and in full if it is.
 */
static int
search_later_move (Searcher *self, int depth, int reduction, int ply, int alpha, int beta,
                   QpLine *reply)
{
  int score = -search (self, depth - 1 - MAX (reduction, 0), ply + 1, -alpha - 1, -alpha, reply);

  if (score > alpha && (reduction > 0 || score < beta))
    score = -search (self, depth - 1, ply + 1, -beta, -alpha, reply);
  return score;
}

static int
search_moves (Searcher *self, int depth, int ply, int alpha, int beta, Move first, gboolean futile,
              QpLine *line)
{
  int best = ply - QP_SCORE_WIN; /* with no move, mated or stalemated alike */
  Move best_move = 0;
  int n_tried = 0;
  Picker picker;

  picker_init (&picker, &self->board, &self->lessons, ply, first, FALSE);
  for (Move move; best < beta && (move = picker_next (&picker)) != 0;)
    {
      gboolean may_skip = best > -QP_SCORE_PROVEN;
      int floor = MAX (alpha, best);
      int captured, score;
      gboolean quiet;
      QpLine reply;

      if ((may_skip && is_overlooked (self, ply, move)) || !try_move (self, ply, move, &captured))
        continue;

      reply.length = 0;
      quiet = captured == EMPTY && !is_checked (self, ply) && !is_checked (self, ply + 1);
      if (n_tried == 0)
        score = -search (self, depth - 1, ply + 1, -beta, -floor, &reply);
      else if (quiet && futile && may_skip)
        score = MAX (best, alpha - 1);
      else
        score = search_later_move (self, depth,
                                   quiet ? get_reduction (depth, n_tried, beta - alpha > 1) : 0,
                                   ply, floor, beta, &reply);
      board_unmake (&self->board, move, captured);
      n_tried++;

      if (self->meter.stopped)
        return 0;
      best = MAX (best, score);
      if (score > floor)
        {
          best_move = move;
          qp_line_join (line, export_move (move), &reply);
        }
    }

  if (best >= beta && best_move != 0)
    picker_reward (&picker, &self->board, &self->lessons, ply, depth);
  qp_table_store (self->table, self->board.key, depth, ply, alpha, beta, best, best_move);
  return best;
}

static int
search (Searcher *self, int depth, int ply, int alpha, int beta, QpLine *line)
{
  gboolean principal = beta - alpha > 1;
  gboolean futile = FALSE;
  QpProbe probe;
  int score;

  line->length = 0;
  if (judge_history (self, ply, &score))
    return score;

  depth += is_checked (self, ply);
  if (depth <= 0 || ply >= MAX_PLY - 1)
    return quiesce (self, self->exchange_plies, ply, alpha, beta);
  if (qp_meter_tick (&self->meter))
    return 0;

  /* No win from here can be quicker than one already found. */
  if (alpha >= QP_SCORE_WIN - ply - 1)
    return alpha;

  probe = qp_table_probe (self->table, self->board.key, depth, ply, alpha, beta);
  if (probe.cuts && !principal)
    return probe.score;

  if (!principal && !is_checked (self, ply) && ABS (beta) < QP_SCORE_PROVEN)
    {
      int standing = evaluate (&self->board);
      int margin = depth <= FUTILITY_DEPTH ? depth * FUTILITY_MARGIN : QP_SCORE_WIN;

      if (standing - margin >= beta)
        return standing - margin;
      if (standing >= beta && survives_pass (self, depth, ply, beta))
        return beta;
      futile = standing + margin <= alpha;
    }

  return search_moves (self, depth, ply, alpha, beta, (Move) probe.move, futile, line);
}

int
searcher_score_move (gpointer searcher, QpMove move, int depth, int alpha, int beta, QpLine *reply)
{
  Searcher *self = searcher;
  int captured = board_make (&self->board, import_move (move));
  int score;

  enter (self, 0, captured != EMPTY);
  score = -search (self, depth - 1, 1, -beta, -alpha, reply);
  board_unmake (&self->board, import_move (move), captured);
  return score;
}
