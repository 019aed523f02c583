/* The engine's shortcuts, each against the slow way, over seeded random games. */
#include "ai/exchange.h"
#include "ai/kernels.h"
#include "ai/searcher.h"
#include "fen.h"
#include "qp-test.h"

#define N_GAMES 12

static void
for_positions (void (*check) (QpPosition *position, QpRandom *random))
{
  QpRandom random = { 6 };

  for (int game = 0; game < N_GAMES; game++)
    {
      g_autofree QpPosition *position = fen_parse (START_FEN, NULL);
      Move moves[MAX_MOVES];

      for (int ply = 0, count;
           ply < 200 && (count = generate_legal_moves (&position->board, moves)) > 0; ply++)
        {
          check (position, &random);
          position_advance (position, moves[qp_random_below (&random, count)]);
        }
    }
}

/* Whether the other side could take the general, or the generals face each other. */
static gboolean
loses_general (const Board *board, Move move)
{
  Board after = *board;
  Move replies[MAX_MOVES];

  board_make (&after, move);
  for (int i = generate_captures (&after, replies); i-- > 0;)
    if (type_of (after.squares[move_to (replies[i])]) == GENERAL)
      return TRUE;
  return do_generals_face (&after);
}

static void
check_moves (QpPosition *position, QpRandom *random)
{
  const Board *board = &position->board;
  Move moves[MAX_MOVES], legal[MAX_MOVES];
  int count = generate_moves (board, moves), n_reached = 0, n_safe = 0;

  for (QpPoint from = 0; from < N_POINTS; from++)
    for (QpPoint to = 0; to < N_POINTS && board->squares[square_of_point (from)] != EMPTY; to++)
      n_reached += can_reach (board, import_move (qp_move_slide (from, to)));
  g_assert_cmpint (n_reached, ==, count);

  for (int i = 0; i < count; i++)
    {
      g_assert_cmpint (is_legal (board, moves[i]), ==, !loses_general (board, moves[i]));
      n_safe += !loses_general (board, moves[i]);
    }
  g_assert_cmpint (generate_legal_moves (board, legal), ==, n_safe);
}

static void
test_moves (void)
{
  for_positions (check_moves);
}

static Searcher *searchers[QP_CPU_AVX512 + 1];

/* The picker gives each legal move once, whatever it is told to try first. */
static Move
pick_at_random (Searcher *searcher, QpRandom *random)
{
  Move legal[MAX_MOVES], chosen = 0;
  int count = 0;
  Picker picker;

  searcher->frame->killer = import_move (
    qp_move_slide (qp_random_below (random, N_POINTS), qp_random_below (random, N_POINTS)));
  searcher_start_picker (searcher, &picker,
                         generate_moves (&searcher->board, legal) > 0 ? legal[0] : 0, FALSE);
  for (Move move; (move = picker_next (&picker)) != 0;)
    if (searcher_allows (searcher, move) && qp_random_below (random, ++count) == 0)
      chosen = move;
  g_assert_cmpint (count, ==, generate_legal_moves (&searcher->board, legal));
  return chosen;
}

/* Each set of kernels walks the same line, and evaluates only now and then. */
static void
check_evaluation (QpPosition *position, QpRandom *random)
{
  Layer *fresh = searchers[QP_CPU_SCALAR]->layers + MAX_PLY;
  Move move;

  for (QpCpuLevel level = 0; level <= qp_cpu_get_level (); level++)
    searcher_set_position (searchers[level], position);
  for (int ply = 0; ply < 4 && (move = pick_at_random (searchers[0], random)) != 0; ply++)
    {
      gboolean looks = ply == 3 || qp_random_chance (random, 40);

      if (!searchers[0]->frame->check && qp_random_chance (random, 10))
        move = 0;
      for (QpCpuLevel level = 0; level <= qp_cpu_get_level (); level++)
        {
          Searcher *searcher = searchers[level];

          searcher_enter (searcher, move);
          g_assert_cmpint (searcher->frame->check, ==,
                           is_in_check (&searcher->board, searcher->board.turn));
          if (looks && level == QP_CPU_SCALAR)
            layer_start (fresh, searcher->weights, searcher->kernels, &searcher->board);
          if (looks)
            g_assert_cmpint (layer_evaluate (&searcher->layers[searcher->ply], searcher->kernels,
                                             &searcher->board),
                             ==,
                             layer_evaluate (fresh, kernels_get (QP_CPU_SCALAR), &searcher->board));
        }
    }
  while (searchers[0]->ply > 0)
    searcher_leave (searchers[0]);
  g_assert_cmpuint (searchers[0]->board.key, ==, position->board.key);
  g_assert_cmpmem (searchers[0]->board.rows, sizeof position->board.rows, position->board.rows,
                   sizeof position->board.rows);
}

static void
test_evaluation (void)
{
  QpTable *table = qp_table_new (4);

  for (QpCpuLevel level = 0; level <= qp_cpu_get_level (); level++)
    (searchers[level] = searcher_new (table))->kernels = kernels_get (level);
  for_positions (check_evaluation);
  for (QpCpuLevel level = 0; level <= qp_cpu_get_level (); level++)
    searcher_free (searchers[level]);
  qp_table_free (table);
}

static int
evaluate (const char *fen)
{
  g_autofree QpPosition *position = fen_parse (fen, NULL);
  static Layer layer;

  layer_start (&layer, network_get_own_weights (), kernels_get (qp_cpu_get_level ()),
               &position->board);
  return layer_evaluate (&layer, kernels_get (qp_cpu_get_level ()), &position->board);
}

static void
test_judgement (void)
{
  int start = evaluate (START_FEN);

  g_assert_cmpint (ABS (start), <, 80);
  g_assert_cmpint (evaluate ("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b"), ==,
                   start);
  g_assert_cmpint (evaluate ("1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"), >,
                   start + 400);

  /* With the same pieces, but out and about. */
  g_assert_cmpint (evaluate ("rnbakabnr/9/1c5c1/p1p1p1p1p/9/2P4R1/P3P1P1P/2N1C1N1C/3R5/2BAKAB2 w"),
                   >, start + 60);
}

static void
assert_exchange (const char *fen, const char *move, int gain)
{
  g_autofree QpPosition *position = fen_parse (fen, NULL);
  Move made = make_move (make_square (move[0] - 'a', move[1] - '0'),
                         make_square (move[2] - 'a', move[3] - '0'));

  g_assert_true (exchange_reaches (&position->board, made, gain));
  g_assert_false (exchange_reaches (&position->board, made, gain + 1));
}

static void
test_exchange (void)
{
  const int *values = piece_values;

  assert_exchange ("3k5/9/9/1n7/9/9/9/1R7/9/4K4 w", "b2b6", values[HORSE]);
  assert_exchange ("1r1k5/9/9/1n7/9/9/9/1R7/9/4K4 w", "b2b6", values[HORSE] - values[CHARIOT]);
  assert_exchange ("1r1k5/9/9/1n7/9/9/9/1R7/1R7/4K4 w", "b2b6", values[HORSE]);

  /* The cannon behind has lost its screen; and a soldier steps up to be taken. */
  assert_exchange ("1r1k5/9/9/1n7/9/9/9/1R7/1C7/4K4 w", "b2b6", values[HORSE] - values[CHARIOT]);
  assert_exchange ("3k5/9/9/9/9/1p7/2P6/2n6/9/4K4 w", "c3c4", -values[SOLDIER]);
}

/* Both sides' horses go out and back: for @n_played plies of the game, and then in the search. */
static gboolean
is_drawn_after (int n_played, int n_searched)
{
  const Move moves[] = {
    make_move (make_square (1, 0), make_square (2, 2)),
    make_move (make_square (1, 9), make_square (2, 7)),
    make_move (make_square (2, 2), make_square (1, 0)),
    make_move (make_square (2, 7), make_square (1, 9)),
  };
  g_autofree QpPosition *position = fen_parse (START_FEN, NULL);
  QpTable *table = qp_table_new (4);
  Searcher *searcher = searcher_new (table);
  gboolean settled;
  int score;

  for (int i = 0; i < n_played; i++)
    position_advance (position, moves[i % 4]);
  searcher_set_position (searcher, position);
  for (int i = n_played; i < n_played + n_searched; i++)
    searcher_enter (searcher, moves[i % 4]);
  settled = searcher_is_settled (searcher, &score);
  searcher_free (searcher);
  qp_table_free (table);
  return settled && score == 0;
}

static void
test_going_to_and_fro (void)
{
  g_assert_false (is_drawn_after (0, 3));
  g_assert_true (is_drawn_after (0, 4));
  g_assert_false (is_drawn_after (3, 1));
  g_assert_false (is_drawn_after (3, 3));
  g_assert_true (is_drawn_after (3, 4));
  g_assert_true (is_drawn_after (7, 1));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/xiangqi-engine/moves-agree", test_moves);
  g_test_add_func ("/xiangqi-engine/every-way-of-evaluating-agrees", test_evaluation);
  g_test_add_func ("/xiangqi-engine/the-network-has-sense", test_judgement);
  g_test_add_func ("/xiangqi-engine/one-repeat-in-the-game-is-no-draw", test_going_to_and_fro);
  g_test_add_func ("/xiangqi-engine/exchanges", test_exchange);
  return qp_test_run ();
}
