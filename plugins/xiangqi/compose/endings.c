/* Endings of the shipped tables, set up by lot: wins and draws that only one first move keeps. */
#include "study/endings.h"
#include "compose.h"
#include "endgames/store.h"

enum
{
  MAX_TRIES = 6000,
  SHORTEST_WIN = 4, /* in moves */
  LONGEST_WIN = 13,
  DRAW_MOVES = 6,
};

typedef struct
{
  const char *ending;
  const char *subject;
  int count;
  GoalKind goal;
} Order;

static const Order orders[] = {
  { "P-A", "soldier-ending", 4, GOAL_WIN },     { "P-B", "soldier-ending", 3, GOAL_WIN },
  { "PP-AA", "soldier-ending", 8, GOAL_WIN },   { "PP-BB", "soldier-ending", 5, GOAL_WIN },
  { "PP-AB", "soldier-ending", 5, GOAL_WIN },   { "N-A", "horse-ending", 8, GOAL_WIN },
  { "N-B", "horse-ending", 7, GOAL_WIN },       { "NP-AA", "horse-ending", 5, GOAL_WIN },
  { "NP-ABB", "horse-ending", 4, GOAL_WIN },    { "CA-AA", "cannon-ending", 7, GOAL_WIN },
  { "CA-A", "cannon-ending", 4, GOAL_WIN },     { "CA-B", "cannon-ending", 4, GOAL_WIN },
  { "CP-AA", "cannon-ending", 5, GOAL_WIN },    { "CP-B", "cannon-ending", 4, GOAL_WIN },
  { "R-AABB", "chariot-ending", 22, GOAL_WIN }, { "R-AABB", "fortress", 16, GOAL_DRAW },
  { "N-B", "fortress", 8, GOAL_DRAW },          { "P-A", "fortress", 4, GOAL_DRAW },
  { "PP-AABB", "fortress", 5, GOAL_DRAW },      { "PP-ABB", "fortress", 4, GOAL_DRAW },
  { "CA-AB", "fortress", 4, GOAL_DRAW },        { "N-AA", "fortress", 3, GOAL_DRAW },
  { "CP-BB", "fortress", 4, GOAL_DRAW },
};

/* Red attacks, and is to move in a win. */
static gboolean
set_up (Board *board, const Order *order, QpRandom *random)
{
  static const int ranks[N_TYPES][2] = {
    [GENERAL] = { 0, 1 }, [ADVISOR] = { 0, 2 }, [ELEPHANT] = { 0, 4 }, [HORSE] = { 3, 9 },
    [CHARIOT] = { 2, 9 }, [CANNON] = { 0, 7 },  [SOLDIER] = { 5, 8 },
  };
  Ending ending = ending_parse (order->ending);

  board_clear (board);
  for (int piece = 0; piece < N_PIECES; piece++)
    {
      const int *range = ranks[type_of (piece)];
      int count =
        type_of (piece) > GENERAL ? ending_count (ending, piece) : type_of (piece) == GENERAL;

      while (count-- > 0)
        place_piece (board, piece, range[0], range[1], random);
    }
  if (order->goal == GOAL_DRAW)
    {
      board_pass (board);
      *board = turn_round (board);
    }
  return !is_in_check (board, QP_SIDE_FIRST) && !is_in_check (board, QP_SIDE_SECOND);
}

/* How many moves keep the result, or 0 if a capture does or there is little to choose from. */
static int
count_good_moves (Prober *prober, Board board, GoalKind goal)
{
  Move moves[MAX_MOVES];
  int count = generate_legal_moves (&board, moves), n_good = 0;

  for (int i = 0; i < count; i++)
    {
      Value value = prober_probe_move (prober, &board, moves[i], 0);

      if (ABS (value) > QUIET_PLY_LIMIT / 2)
        return 0;
      if (goal == GOAL_WIN ? value > 0 : value == VALUE_DRAW)
        {
          if (board.squares[move_to (moves[i])] != EMPTY)
            return 0;
          n_good++;
        }
    }
  return count >= 3 ? n_good : 0;
}

/* Where most moves win, a position will do if just one is quickest by far, and some other fails. */
static gboolean
has_one_quick_win (Prober *prober, Board board, Value best)
{
  Move moves[MAX_MOVES];
  int n_quick = 0, n_failing = 0;

  for (int i = generate_legal_moves (&board, moves); i-- > 0;)
    {
      Value value = prober_probe_move (prober, &board, moves[i], 0);

      n_failing += value <= 0;
      if (value > 0 && value <= best + 2)
        n_quick += board.squares[move_to (moves[i])] != EMPTY ? 2 : 1;
    }
  return n_quick == 1 && n_failing > 0;
}

static gboolean
is_suitable (Prober *prober, Board board, GoalKind goal, gboolean strictly)
{
  Value value = prober_probe (prober, &board, 0);

  if (goal == GOAL_DRAW ? value != VALUE_DRAW : value < 2 * SHORTEST_WIN || value > 2 * LONGEST_WIN)
    return FALSE;
  return strictly || goal == GOAL_DRAW ? count_good_moves (prober, board, goal) == 1
                                       : has_one_quick_win (prober, board, value);
}

void
run_endings (char **arguments)
{
  QpRandom random = { qp_scramble ((guint64) read_number (arguments[0])) };
  g_autofree Puzzle *puzzle = g_new (Puzzle, 1);
  g_autoptr (GHashTable) tally = tally_new ();

  for (const Order *order = orders; order < orders + G_N_ELEMENTS (orders); order++)
    {
      g_autoptr (Prober) prober = prober_new (store_find_shipped);
      int n_made = 0;

      puzzle->goal = order->goal;
      puzzle->number = order->goal == GOAL_DRAW ? DRAW_MOVES : 0;
      puzzle->subject = order->subject;
      for (int i = 0; i < 2 * MAX_TRIES && n_made < order->count; i++)
        {
          Board board;

          if (!set_up (&board, order, &random)
              || !is_suitable (prober, board, order->goal, i < MAX_TRIES)
              || !puzzle_play_out (puzzle, &board) || puzzle->line.length < 2 * SHORTEST_WIN - 1
              || tally_get (tally, order->ending, line_get_idea (&puzzle->line)) > 0)
            continue;

          tally_add (tally, order->ending, line_get_idea (&puzzle->line));
          puzzle_print (puzzle);
          n_made++;
        }
    }
}
