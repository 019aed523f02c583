#include "goals.h"

#include "endings.h"
#include "fen.h"
#include "gains.h"
#include "mates.h"
#include "movegen.h"
#include "opinion.h"

enum
{
  GAIN_MOVES = 3,       /* that the solver may still need after any move */
  NATURAL_NODES = 6000, /* to choose among moves that the proof does not tell apart */
  NEAR_MATE_PLIES = 8,
};

const char *const goal_names[N_GOALS] = { "mate", "checks", "gain", "parry", "win", "draw" };

static int
count_plies_played (const QpPosition *position)
{
  return 2 * position->move_number + (position->board.turn == QP_SIDE_SECOND);
}

static int
count_solver_moves (const Goal *self, const QpPosition *position)
{
  return (count_plies_played (position) - count_plies_played (self->start)
          + (self->start->board.turn == self->solver))
         / 2;
}

static Move
find_natural_move (const QpPosition *position)
{
  g_autoptr (Adviser) adviser = adviser_new ();

  return adviser_ask (adviser, position, 1, NATURAL_NODES).move;
}

static Board
get_board_after (const QpPosition *position, Move move)
{
  Board after = position->board;

  board_make (&after, move);
  return after;
}

/* The longest defence if the side to move cannot escape a near mate, and otherwise 0. */
static Move
find_last_resort (MateFinder *finder, const QpPosition *position)
{
  Move moves[MAX_MOVES], best = 0;
  int longest = 0;

  for (int i = 0, count = generate_legal_moves (&position->board, moves); i < count; i++)
    {
      Board after = get_board_after (position, moves[i]);
      int length = find_near_mate (finder, &after, NULL);

      if (length == NO_MATE)
        return 0;
      if (length > longest)
        {
          longest = length;
          best = moves[i];
        }
    }
  return best;
}

/* A refutation is one move, unless it leads to mate. */
static gboolean
follow_failure (MateFinder *finder, const QpPosition *position, Move *move)
{
  if (move != NULL)
    *move = find_last_resort (finder, position);
  return FALSE;
}

/* A move that gives no check is let pass where checks mate after every reply: nothing refutes it.
 */
static gboolean
judge_mate (const Goal *self, const QpPosition *position, Move *move)
{
  g_autoptr (MateFinder) finder = mate_finder_new (position);
  MateKind kind = self->kind == GOAL_CHECKS ? BY_CHECKS : BY_ANY_MOVES;
  int limit = kind == BY_CHECKS ? LONGEST_MATE : self->number - count_solver_moves (self, position);
  Board after;
  Move natural;

  if (position->board.turn == self->solver)
    return find_mate (finder, &position->board, kind, limit, move) != NO_MATE
           || follow_failure (finder, position, move);
  if (find_mate_against (finder, &position->board, kind, limit, move) != NO_MATE)
    return TRUE;
  if (move == NULL || find_near_mate (finder, &position->board, move) != NO_MATE)
    return FALSE;

  natural = find_natural_move (position);
  after = get_board_after (position, natural);
  if (find_mate (finder, &after, kind, limit, NULL) == NO_MATE)
    *move = natural;
  return FALSE;
}

/* For the side to move. Answering a check costs it no move. */
static gboolean
can_gain (const Board *board, int lead, Move *move)
{
  return find_gain (board, board->turn, lead, GAIN_MOVES + is_in_check (board, board->turn), move)
         > 0;
}

static gboolean
judge_gain (const Goal *self, const QpPosition *position, Move *move)
{
  g_autoptr (MateFinder) finder = mate_finder_new (position);
  int lead = count_lead (&self->start->board, self->solver) + self->number, n_moves;
  Board after;
  Move natural;

  if (position->board.turn == self->solver)
    return can_gain (&position->board, lead, move) || follow_failure (finder, position, move);
  if (find_near_mate (finder, &position->board, move) != NO_MATE)
    return FALSE;

  n_moves = find_gain (&position->board, self->solver, lead, GAIN_MOVES, move);
  if (move == NULL || n_moves == 0)
    return n_moves >= 0;

  natural = find_natural_move (position);
  after = get_board_after (position, natural);
  if (n_moves > 0 || *move == 0 || !can_gain (&after, lead, NULL))
    *move = natural;
  return n_moves > 0;
}

static gboolean
judge_parry (const Goal *self, const QpPosition *position, Move *move)
{
  g_autoptr (MateFinder) finder = mate_finder_new (position);
  Move moves[MAX_MOVES];

  if (position->board.turn != self->solver)
    return find_near_mate (finder, &position->board, move) == NO_MATE;

  for (int i = 0, count = generate_legal_moves (&position->board, moves); i < count; i++)
    {
      Board after = get_board_after (position, moves[i]);

      if (find_near_mate (finder, &after, NULL) != NO_MATE)
        continue;
      if (move != NULL && count_solver_moves (self, position) == 0)
        *move = moves[i];
      return TRUE;
    }
  return follow_failure (finder, position, move);
}

static gboolean
judge_win (const Goal *self, const QpPosition *position, Move *move)
{
  g_autoptr (Prober) prober = open_tables (&position->board);
  gboolean solving = position->board.turn == self->solver, wins;
  Move best;
  int rating = rate_ending (prober, position, &best);

  wins = solving ? rating > 0 : rating < 0;
  if (move != NULL && (wins || !solving))
    *move = best;
  return wins;
}

/* A lost ending is shown until a piece falls, or to its end if that is near. */
static gboolean
judge_draw (const Goal *self, const QpPosition *position, Move *move)
{
  g_autoptr (Prober) prober = open_tables (&position->board);
  gboolean solving = position->board.turn == self->solver, holds;
  Move best;
  int rating = rate_ending (prober, position, &best);

  holds = solving ? rating >= 0 : rating <= 0;
  if (move == NULL || (holds && count_solver_moves (self, position) >= self->number)
      || (!holds && solving && position->quiet_plies == 0
          && VALUE_LIMIT + rating > NEAR_MATE_PLIES))
    return holds;

  *move = rating == 0 && !solving ? find_hardest_try (prober, position) : best;
  return holds;
}

gboolean
goal_judge (const Goal *self, const QpPosition *position, Move *move)
{
  static gboolean (*const judges[N_GOALS]) (const Goal *, const QpPosition *, Move *) = {
    judge_mate, judge_mate, judge_gain, judge_parry, judge_win, judge_draw,
  };
  QpOutcome outcome = xiangqi_rules.get_outcome (position);

  if (move != NULL)
    *move = 0;
  if (outcome.phase != QP_PHASE_OVER)
    return judges[self->kind](self, position, move);
  if (outcome.winner == QP_SIDE_NONE)
    return self->kind == GOAL_PARRY || self->kind == GOAL_DRAW;
  return outcome.winner == self->solver
         && (self->kind != GOAL_MATE || count_solver_moves (self, position) <= self->number);
}

gboolean
prove_goal (const QpPosition *position, const QpProps *root, QpSide solver, QpMove *move)
{
  const char *fen = qp_props_get (root, "FEN");
  g_autofree QpPosition *start = fen_parse (fen != NULL ? fen : START_FEN, NULL);
  Goal goal = { 0, 1, solver, start };
  gboolean reached = FALSE;
  Move best = 0;
  double number;

  while (goal.kind < N_GOALS && g_strcmp0 (qp_props_get (root, "QS"), goal_names[goal.kind]) != 0)
    goal.kind++;
  if (qp_text_to_number (qp_props_get (root, "QA"), &number))
    goal.number = (int) CLAMP (number, 1, QUIET_PLY_LIMIT);
  if (goal.kind < N_GOALS && start != NULL && check_possible (&position->board, NULL))
    reached = goal_judge (&goal, position, move != NULL ? &best : NULL);
  if (move != NULL)
    *move = best != 0 ? export_move (best) : QP_MOVE_NONE;
  return reached;
}
