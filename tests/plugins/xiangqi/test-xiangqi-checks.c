/* The solver of mates by checks, on seeded random positions. */
#include "ai/checks.h"
#include "fen.h"
#include "movegen.h"
#include "qp-test.h"
#include "study/mates.h"

#define N_POSITIONS 400
#define NODES 20000

static QpRoot root;

static QpPosition *
scatter_pieces (QpRandom *random)
{
  Board board;

  do
    {
      board_clear (&board);
      board_put (&board, make_square (4, 9), make_piece (QP_SIDE_SECOND, GENERAL));
      board_put (&board, make_square (4, 8), make_piece (QP_SIDE_SECOND, ADVISOR));
      board_put (&board, make_square (3, 9), make_piece (QP_SIDE_SECOND, ADVISOR));
      board_put (&board, make_square (3, 0), make_piece (QP_SIDE_FIRST, GENERAL));
      for (const char *letter = "RRNNCCPPrrnc"; *letter != '\0'; letter++)
        {
          int file = qp_random_below (random, N_FILES);
          int square = make_square (file, N_RANKS - 1 - qp_random_below (random, 7));

          if (board.squares[square] == EMPTY)
            board_put (&board, square,
                       make_piece ((QpSide) g_ascii_islower (*letter), type_from_letter (*letter)));
        }
    }
  while (!fen_check (&board, NULL) || is_in_check (&board, QP_SIDE_FIRST));
  return position_new (&board, 0, 1);
}

/* Returns the number of moves to the mate, or 0. */
static int
solve (CheckSolver *solver, const QpPosition *position, int nodes, Move *first)
{
  Move moves[MAX_MOVES];
  int count = generate_legal_moves (&position->board, moves), best = 0;

  qp_root_reset (&root);
  for (int i = 0; i < count; i++)
    qp_root_add (&root, export_move (moves[i]));
  check_solver_begin (solver, position, &root);
  check_solver_attack (solver, (guint64) nodes);
  for (int i = 0; i < count; i++)
    if (check_solver_get_score (solver, moves[i], NULL) > best)
      best = check_solver_get_score (solver, *first = moves[i], NULL);
  return best > 0 ? (QP_SCORE_WIN - best + 1) / 2 : 0;
}

static void
test_short_mates (void)
{
  g_autofree CheckSolver *solver = check_solver_new ();
  g_autoptr (MateFinder) finder = mate_finder_new (NULL);
  QpRandom random = { 1 };
  int n_mates = 0;

  for (int i = 0; i < N_POSITIONS; i++)
    {
      g_autofree QpPosition *position = scatter_pieces (&random);
      int shortest = find_mate (finder, &position->board, BY_CHECKS, 4, NULL);
      int length = solve (solver, position, NODES, &(Move){ 0 });

      if (shortest != NO_MATE)
        g_assert_cmpint (length, >=, shortest);
      else
        g_assert_true (length == 0 || length > 4);
      n_mates += shortest != NO_MATE;
    }
  g_assert_cmpint (n_mates, >, 20);
}

/* With no more nodes to spend, and against any defence. */
static void
test_carrying_through (void)
{
  g_autofree CheckSolver *solver = check_solver_new ();
  QpRandom random = { 2 };
  int longest = 0;

  for (int i = 0; i < N_POSITIONS; i++)
    {
      g_autofree QpPosition *position = scatter_pieces (&random);
      Move move = 0, replies[MAX_MOVES];

      for (int length = solve (solver, position, NODES, &move), before, count; length > 0;)
        {
          longest = MAX (longest, length);
          position_advance (position, move);
          g_assert_true (is_in_check (&position->board, QP_SIDE_SECOND));
          if ((count = generate_legal_moves (&position->board, replies)) == 0)
            break;
          position_advance (position, replies[qp_random_below (&random, count)]);
          before = length;
          length = solve (solver, position, 0, &move);
          g_assert_cmpint (length, >, 0);
          g_assert_cmpint (length, <, before);
        }
    }
  g_assert_cmpint (longest, >, 10);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/xiangqi-checks/short-mates-agree-with-the-exact-search", test_short_mates);
  g_test_add_func ("/xiangqi-checks/a-mate-is-carried-through", test_carrying_through);
  return qp_test_run ();
}
