#include "endings.h"

#include "endgames/store.h"
#include "movegen.h"

enum
{
  FIRST_REPETITION = 7, /* visits, before which no two plies can bring a position a third time */
  WHOLE = 100,
};

static gboolean
obtain (Ending ending)
{
  return ending_has_attackers (ending, QP_SIDE_FIRST) && store_is_quick (ending)
         && store_obtain (ending, NULL, NULL);
}

Prober *
open_tables (const Board *board)
{
  obtain (ending_of_board (board, &(QpSide){ 0 }));
  return prober_new (store_find_quick);
}

/* Whether a capture renews the sixty moves before they are up. Without its table, it is taken to.
 */
static gboolean
captures_in_time (Prober *prober, Board *board, int plies_left)
{
  Value value;

  if (!obtain (ending_of_board (board, &(QpSide){ 0 }) | TO_CAPTURE))
    return TRUE;
  prober_renew (prober, store_find_quick);
  value = prober_probe (prober, board, TO_CAPTURE);
  return value != VALUE_DRAW && count_plies (value) <= plies_left;
}

static int
look_up (Prober *prober, const QpPosition *position)
{
  Board board = position->board;
  Value value = prober_probe (prober, &board, 0);
  int plies_left = QUIET_PLY_LIMIT - position->quiet_plies;

  if (value == VALUE_UNKNOWN
      || (!is_ruled (value) && count_plies (value) > plies_left
          && !captures_in_time (prober, &board, plies_left)))
    return 0;
  return rank_value (value);
}

static int rate_moves (Prober *prober, const QpPosition *position, int plies, Move *move);

/* For the side that makes it. The rules have their say for @plies, and then the tables. */
static int
rate_move (Prober *prober, const QpPosition *position, Move move, int plies)
{
  QpPosition after = *position;
  QpOutcome outcome;

  position_advance (&after, move);
  outcome = xiangqi_rules.get_outcome (&after);
  if (outcome.phase == QP_PHASE_OVER)
    return outcome.winner == QP_SIDE_NONE           ? 0
           : outcome.winner == position->board.turn ? VALUE_LIMIT
                                                    : -VALUE_LIMIT;
  if (plies > 1)
    {
      int rating = -rate_moves (prober, &after, plies - 1, &(Move){ 0 });

      return rating - (rating > 0) + (rating < 0);
    }
  return -look_up (prober, &after);
}

static int
rate_moves (Prober *prober, const QpPosition *position, int plies, Move *move)
{
  Move moves[MAX_MOVES];
  int best = G_MININT;

  /* Captures come first, and so win ties. */
  for (int i = 0, count = generate_legal_moves (&position->board, moves); i < count; i++)
    {
      int rating = rate_move (prober, position, moves[i], plies);

      if (rating > best)
        {
          best = rating;
          *move = moves[i];
        }
    }
  return best;
}

int
rate_ending (Prober *prober, const QpPosition *position, Move *move)
{
  return rate_moves (prober, position, position->n_visits >= FIRST_REPETITION ? 2 : 1, move);
}

/* The share of the replies that lose. It is less for going back, and least for losing a piece. */
static int
rate_try (Prober *prober, const QpPosition *position, Move move)
{
  QpPosition after = *position;
  Move replies[MAX_MOVES];
  int count, n_losing = 0;

  position_advance (&after, move);
  count = generate_legal_moves (&after.board, replies);
  for (int i = 0; i < count; i++)
    if (rate_move (prober, &after, replies[i], 1) < 0)
      n_losing++;
    else if (after.board.squares[move_to (replies[i])] != EMPTY)
      return -2 * WHOLE;
  return WHOLE * n_losing / MAX (count, 1)
         - (find_repetition (after.visits, after.n_visits, 1) >= 0 ? WHOLE : 0);
}

Move
find_hardest_try (Prober *prober, const QpPosition *position)
{
  Move moves[MAX_MOVES], hardest = 0;
  int best = G_MININT;

  for (int i = 0, count = generate_legal_moves (&position->board, moves); i < count; i++)
    if (rate_move (prober, position, moves[i], 1) == 0)
      {
        int rating = rate_try (prober, position, moves[i]);

        if (rating > best)
          {
            best = rating;
            hardest = moves[i];
          }
      }
  return hardest;
}
