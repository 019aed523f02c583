#include "rules.h"

#include "fen.h"
#include "movegen.h"

#include <glib/gi18n-lib.h>

static void
add_visit (QpPosition *self, Move move)
{
  /* Only a record that plays on past the draw fills the history. */
  if (self->n_visits == MAX_HISTORY)
    memmove (self->visits, self->visits + 1, sizeof (Visit) * (gsize) --self->n_visits);

  self->visits[self->n_visits++] =
    (Visit){ self->board.key, move, is_in_check (&self->board, self->board.turn) };
}

QpPosition *
position_new (const Board *board, int quiet_plies, int move_number)
{
  QpPosition *self = g_new0 (QpPosition, 1);
  Board start;

  fen_read (START_FEN, &start, (int[2]){ 0 }, NULL);
  self->board = *board;
  self->quiet_plies = quiet_plies;
  self->move_number = move_number;
  self->n_opening_moves = board->key == start.key ? 0 : -1;
  add_visit (self, 0);
  return self;
}

QpPosition *
position_new_with_handicap (Handicap handicap)
{
  QpPosition *self = fen_parse (handicap_get_fen (handicap), NULL);

  self->handicap = handicap;
  if (handicap_count_moves (handicap) > 1)
    {
      self->n_free_moves = handicap_count_moves (handicap);
      self->n_opening_moves = -1;
    }
  return self;
}

static QpPosition *
create (const QpOptions *options, GError **error)
{
  Handicap handicap = (Handicap) qp_options_get_choice (options, "handicap");
  const char *fen = qp_options_get (options, "fen");

  if (fen == NULL)
    return position_new_with_handicap (handicap);
  if (handicap == HANDICAP_NONE)
    return fen_parse (fen, error);

  qp_set_error (error, QP_ERROR_INVALID,
                _ ("A handicap has its own start: choose either that or a FEN"));
  return NULL;
}

/* An even game names no handicap, so that a program which knows of none can join it. */
static void
get_options (const QpPosition *self, QpOptions *options)
{
  qp_options_set (options, "handicap",
                  self->handicap != HANDICAP_NONE ? handicap_choices[self->handicap].id : NULL,
                  NULL);
}

static QpSide
get_pupil (const QpPosition *start)
{
  return handicap_count_moves (start->handicap) > 0 ? QP_SIDE_FIRST
                                                    : find_stronger_army (&start->board);
}

/* The first move alone is no step, since half of all even games give it. */
static gboolean
set_handicap (QpOptions *options, int step)
{
  if (step < 0 || step > HANDICAP_CHARIOT - HANDICAP_FIRST_MOVE
      || (step > 0 && qp_options_get (options, "fen") != NULL))
    return FALSE;
  return qp_options_set (options, "handicap",
                         step > 0 ? handicap_choices[HANDICAP_FIRST_MOVE + step].id : NULL, NULL);
}

static const char *
get_prompt (const QpPosition *self)
{
  if (self->n_free_moves == 0)
    return NULL;
  return self->n_free_moves > 1
           ? N_ ("Red moves again after this, and may not capture or cross the river")
           : N_ ("Red’s last move in a row: it may not capture or cross the river");
}

static QpPosition *
copy (const QpPosition *self)
{
  return memcpy (g_new (QpPosition, 1), self,
                 offsetof (QpPosition, visits) + sizeof (Visit) * (gsize) self->n_visits);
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

static gboolean
is_checked (const QpPosition *self)
{
  return self->visits[self->n_visits - 1].check;
}

/* Whoever is going round for the second time is warned at each turn. */
static const char *
get_alert (const QpPosition *self)
{
  Repetition repetition = judge_repetition (&self->board, self->visits, self->n_visits, 1);

  if (repetition.offender == self->board.turn)
    return repetition.kind == REPETITION_CHECK ? N_ ("Perpetual check loses: vary your moves")
                                               : N_ ("Perpetual chase loses: vary your moves");
  return is_checked (self) ? N_ ("Check!") : NULL;
}

static const char *
get_opening (const QpPosition *self)
{
  return name_opening (self->opening, self->n_opening_moves);
}

/* The endings that leave moves on the board. */
static QpOutcome
judge_history (const QpPosition *self)
{
  Repetition repetition = judge_repetition (&self->board, self->visits, self->n_visits, 2);

  if (repetition.kind == REPETITION_ALLOWED)
    return (QpOutcome){ QP_PHASE_OVER, QP_SIDE_NONE, N_ ("repetition") };
  if (repetition.kind != REPETITION_NONE)
    return (QpOutcome){ QP_PHASE_OVER, qp_side_other (repetition.offender),
                        repetition.kind == REPETITION_CHECK ? N_ ("perpetual check")
                                                            : N_ ("perpetual chase") };
  if (self->quiet_plies >= QUIET_PLY_LIMIT)
    return (QpOutcome){ QP_PHASE_OVER, QP_SIDE_NONE, N_ ("60 moves without a capture") };

  /* A lesson on the guards may leave the generals out. */
  if (!has_attackers (&self->board, QP_SIDE_FIRST) && !has_attackers (&self->board, QP_SIDE_SECOND)
      && self->board.generals[RED] != 0 && self->board.generals[BLACK] != 0)
    return (QpOutcome){ QP_PHASE_OVER, QP_SIDE_NONE, N_ ("neither side can attack") };
  return (QpOutcome){ QP_PHASE_PLAYING, QP_SIDE_NONE, NULL };
}

/* Whether one of those has come, without asking whose fault a repetition is. */
static gboolean
has_history_ended (const QpPosition *self)
{
  return find_repetition (self->visits, self->n_visits, 2) >= 0
         || judge_history (self).phase == QP_PHASE_OVER;
}

static QpOutcome
get_outcome (const QpPosition *self)
{
  Move moves[MAX_MOVES];

  if (generate_legal_moves (&self->board, moves) > 0)
    return judge_history (self);
  return (QpOutcome){ QP_PHASE_OVER, qp_side_other (self->board.turn),
                      is_checked (self) ? N_ ("checkmate") : N_ ("stalemate") };
}

static const char *
check_odds (const QpPosition *self, Move move)
{
  return self->n_free_moves > 0 ? check_free_move (&self->board, move, self->n_free_moves) : NULL;
}

static int
list_moves (const QpPosition *self, QpMove *moves)
{
  Move legal[MAX_MOVES];
  int n_legal = has_history_ended (self) ? 0 : generate_legal_moves (&self->board, legal),
      count = 0;

  for (int i = 0; i < n_legal; i++)
    if (check_odds (self, legal[i]) == NULL)
      moves[count++] = export_move (legal[i]);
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

void
position_advance (QpPosition *self, Move move)
{
  QpSide mover = self->board.turn;

  if (self->n_opening_moves >= 0 && self->n_opening_moves < OPENING_PLIES)
    self->opening[self->n_opening_moves++] = move;

  self->quiet_plies++;
  self->move_number += mover == QP_SIDE_SECOND;
  if (board_make (&self->board, move) != EMPTY)
    {
      self->captures[mover]++;
      self->quiet_plies = 0;
      self->n_visits = 0;
    }
  if (self->n_free_moves > 0 && --self->n_free_moves > 0)
    {
      board_pass (&self->board);
      self->n_visits = 0; /* repetitions are judged of moves in turn */
    }
  add_visit (self, move);
}

static gboolean
play (QpPosition *self, QpMove move, GError **error)
{
  const char *fault = find_fault (&self->board, move);

  if (fault != NULL ? get_outcome (self).phase == QP_PHASE_OVER : has_history_ended (self))
    return qp_fail_game_over (error);
  if (fault != NULL || (fault = check_odds (self, import_move (move))) != NULL)
    return qp_fail (error, QP_ERROR_ILLEGAL, "%s", fault);

  position_advance (self, import_move (move));
  return TRUE;
}

/* Players often repeat or play on where these rules would have stopped them. */
static gboolean
force (QpPosition *self, QpSide side, QpMove move)
{
  if (side != self->board.turn || find_fault (&self->board, move) != NULL)
    return FALSE;

  position_advance (self, import_move (move));
  return TRUE;
}

const QpRules xiangqi_rules = {
  .size = sizeof (QpRules),
  .create = create,
  .copy = copy,
  .free = destroy,
  .get_options = get_options,
  .get_turn = get_turn,
  .list_moves = list_moves,
  .play = play,
  .force = force,
  .get_outcome = get_outcome,
  .get_captures = get_captures,
  .get_alert = get_alert,
  .get_opening = get_opening,
  .get_prompt = get_prompt,
  .get_pupil = get_pupil,
  .set_handicap = set_handicap,
};
