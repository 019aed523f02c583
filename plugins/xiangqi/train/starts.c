/* Where games of self-play begin, and endings for the tables to label. */
#include "ai/theory.h"
#include "endgames/store.h"
#include "train.h"

enum
{
  WON_SCORE = 1500,
  PLY_COST = 6,
};

static const Game *
choose_game (GPtrArray *games, QpRandom *random)
{
  return g_ptr_array_index (games, qp_random_below (random, (int) games->len));
}

/* A few moves off a master game, mostly from its opening. */
static void
start_usually (QpPosition *position, GPtrArray *games, QpRandom *random)
{
  const Game *game = choose_game (games, random);

  set_up (position, game,
          qp_random_below (random, qp_random_chance (random, 75) ? 30 : game->length + 1));
  for (int steps = 1 + qp_random_below (random, 4); steps > 0; steps--)
    play_at_random (position, random, qp_random_chance (random, 85));
}

/* How many attackers have come to the palace's three ranks. */
static int
count_intruders (const Board *board)
{
  int count = 0;

  for (int piece = 0; piece < N_PIECES; piece++)
    for_each_square (square, board, piece)
      count += own_rank (side_of (piece), (int) square) >= N_RANKS - 3;
  return count;
}

/* Shortly before the end of a game that was won with pieces about the general, where masters
 * resign and so leave the mate unplayed. */
static gboolean
start_sharply (QpPosition *position, GPtrArray *games, QpRandom *random)
{
  const Game *game = choose_game (games, random);

  set_up (position, game, game->length - qp_random_below (random, 16));
  play_at_random (position, random, TRUE);
  return game->result != 1 && count_intruders (&position->board) >= 3;
}

/* On the ranks from @least on, as its side counts them, if it can stand there. */
static void
scatter (Board *board, int piece, int least, QpRandom *random)
{
  for (int tries = 0; tries < 500; tries++)
    {
      int file = qp_random_below (random, N_FILES);
      int rank = least + qp_random_below (random, N_RANKS - least);
      int square = make_square (file, side_of (piece) == QP_SIDE_FIRST ? rank : N_RANKS - 1 - rank);

      if (board->squares[square] == EMPTY && can_come_to (type_of (piece), file, rank))
        {
          board_put (board, square, piece);
          return;
        }
    }
}

static void
scatter_homes (Board *board, QpRandom *random, int most_guards)
{
  board_clear (board);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      scatter (board, make_piece (side, GENERAL), 0, random);
      for (PieceType type = ADVISOR; type <= ELEPHANT; type++)
        for (int count = qp_random_below (random, most_guards + 1); count > 0; count--)
          scatter (board, make_piece (side, type), 0, random);
    }
  if (qp_random_chance (random, 50))
    board_pass (board);
}

static void
scatter_attackers (Board *board, QpSide side, int count, int least, QpRandom *random)
{
  static const PieceType types[] = { HORSE, CHARIOT, CANNON, SOLDIER, SOLDIER };

  for (; count > 0; count--)
    {
      PieceType type = types[qp_random_below (random, G_N_ELEMENTS (types))];

      if (count_pieces (board, make_piece (side, type)) < (type == SOLDIER ? 5 : 2))
        scatter (board, make_piece (side, type), type == SOLDIER ? least : 0, random);
    }
}

/* As the composed problems (排局) are: few guards, and soldiers deep in both palaces. */
static gboolean
start_composed (QpPosition *position, QpRandom *random)
{
  g_autofree QpPosition *made = NULL;
  Board board;

  scatter_homes (&board, random, 1);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    scatter_attackers (&board, side, 3 + qp_random_below (random, 4), N_RANKS - 4, random);
  *position = *(made = position_new (&board, 0, 1));
  return !is_in_check (&board, qp_side_other (board.turn));
}

void
choose_start (QpPosition *position, Source source, GPtrArray *games, QpRandom *random)
{
  if (source == SOURCE_USUAL)
    start_usually (position, games, random);
  else
    while (source == SOURCE_SHARP ? !start_sharply (position, games, random)
                                  : !start_composed (position, random))
      continue;
}

static gboolean
is_calm (const Board *board)
{
  Move captures[MAX_MOVES];

  return !is_in_check (board, QP_SIDE_FIRST) && !is_in_check (board, QP_SIDE_SECOND)
         && generate_captures (board, captures) == 0;
}

/* Most of a sample's time would go on unpacking, so the guards stay while the attackers move. */
void
run_endings (char **arguments)
{
  g_autoptr (Prober) prober = prober_new (store_find_shipped);
  gint64 left = (gint64) read_number (arguments[0]);
  QpRandom random = { qp_scramble ((guint64) read_number (arguments[1])) };

  while (left > 0)
    {
      QpSide side = (QpSide) qp_random_below (&random, 2);
      Board homes;

      scatter_homes (&homes, &random, 2);
      for (int i = 0; i < 200; i++)
        {
          Board board = homes;
          Value value;
          Sample sample;

          scatter_attackers (&board, side, 1 + qp_random_chance (&random, 70), 3, &random);
          if (!is_calm (&board)
              || (value = probe_without_guards (prober, &board, side)) == VALUE_UNKNOWN)
            continue;

          sample = sample_from_board (
            &board, CLAMP (value, -1, 1) * (WON_SCORE - PLY_COST * MIN (count_plies (value), 120)));
          sample.result = (gint8) (1 + CLAMP (value, -1, 1));
          write_items (&sample, sizeof sample, 1);
          left--;
        }
    }
}
