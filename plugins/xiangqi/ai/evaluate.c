#include "evaluate.h"

#include "movegen.h"

const int piece_values[N_TYPES] = { 0, 0, 110, 110, 420, 950, 440, 40 };

enum
{
  TEMPO = 10,
  CHARIOT_MOBILITY = 4,
  HORSE_MOBILITY = 9,    /* for each free leg */
  HORSE_IN_PALACE = -35, /* on its centre, where it smothers its own general */
  HOLLOW_CANNON = 70,    /* facing the general with nothing between */
  PINNING_CANNON = 25,   /* facing it over two pieces */
  GENERAL_ASTRAY = -9,   /* for each step from home, a rank being two, times the enemy's officers */
  CENTRAL_GUARD = 10,    /* an advisor or elephant on the middle file */
  OFFICER_TRADE = 3,     /* for each piece off the board, a horse gains and a cannon loses this */
  PRESSURE = 3,          /* for each attacker across the river, times each missing guard */
};

/* Bonuses by own rank, and by distance from the middle file. */
typedef struct
{
  gint8 ranks[N_RANKS];
  gint8 files[5];
} Placement;

static const Placement placements[N_TYPES] = {
  [HORSE] = { { -18, -8, 4, 8, 18, 24, 32, 34, 28, 0 }, { 6, 8, 10, 0, -12 } },
  [CHARIOT] = { { -8, 2, 0, 4, 14, 14, 18, 12, 16, 10 }, { 6, 12, 4, 6, -8 } },
  [CANNON] = { { 0, 2, 6, 0, 2, 2, 4, 2, 2, 10 }, { 14, 4, 2, 0, 0 } },
  [SOLDIER] = { { 0, 0, 0, 0, 16, 55, 75, 85, 85, 10 }, { 14, 10, 4, 0, -4 } },
};

typedef struct
{
  int score;
  int counts[N_TYPES];
  int attackers; /* across the river, weighted */
  int general_steps;
} Army;

static int
count_chariot_moves (const Board *board, int from)
{
  int count = 0;

  for (int i = 0; i < 4; i++)
    for (int to = from + straight_steps[i]; board->squares[to] == EMPTY; to += straight_steps[i])
      count++;
  return count;
}

static int
score_horse (const Board *board, QpSide side, int square)
{
  int score = file_of (square) == 4 && own_rank (side, square) == 1 ? HORSE_IN_PALACE : 0;

  for (int i = 0; i < 4; i++)
    if (board->squares[square + straight_steps[i]] == EMPTY)
      score += HORSE_MOBILITY;
  return score;
}

static int
score_cannon (const Board *board, QpSide side, int square)
{
  int general = board->generals[qp_side_other (side)];
  int screens = 0;

  if (file_of (general) != file_of (square) || ABS (rank_of (general) - rank_of (square)) < 3)
    return 0;

  for (int at = MIN (square, general) + DOWN; at < MAX (square, general); at += DOWN)
    screens += board->squares[at] != EMPTY;
  if (screens == 0)
    return HOLLOW_CANNON;
  return screens == 2 ? PINNING_CANNON : 0;
}

static int
score_activity (const Board *board, QpSide side, PieceType type, int square)
{
  switch (type)
    {
    case GENERAL:
      return 0;
    case HORSE:
      return score_horse (board, side, square);
    case CHARIOT:
      return count_chariot_moves (board, square) * CHARIOT_MOBILITY;
    case CANNON:
      return score_cannon (board, side, square);
    /* A soldier over the river counts its file twice: near the palace it is an attacker. */
    case SOLDIER:
      return is_across_river (side, square) ? placements[SOLDIER].files[ABS (file_of (square) - 4)]
                                            : 0;
    default:
      return (file_of (square) == 4) * CENTRAL_GUARD;
    }
}

static void
add_piece (Army *army, const Board *board, int square)
{
  QpSide side = side_of (board->squares[square]);
  PieceType type = type_of (board->squares[square]);
  const Placement *placement = &placements[type];

  army->counts[type]++;
  army->score += piece_values[type] + placement->ranks[own_rank (side, square)]
                 + placement->files[ABS (file_of (square) - 4)]
                 + score_activity (board, side, type, square);
  if (type == GENERAL)
    army->general_steps = 2 * own_rank (side, square) + (file_of (square) != 4);
  if (is_across_river (side, square))
    army->attackers += type == CHARIOT || type == HORSE ? 2 : 1;
}

static int
count_officers (const Army *army)
{
  return army->counts[CHARIOT] + army->counts[HORSE] + army->counts[CANNON];
}

static int
score_army (const Army *army, const Army *enemy, int n_gone)
{
  int missing_guards = 2 * (2 - enemy->counts[ADVISOR]) + (2 - enemy->counts[ELEPHANT]);

  return army->score + army->general_steps * count_officers (enemy) * GENERAL_ASTRAY
         + (army->counts[HORSE] - army->counts[CANNON]) * n_gone * OFFICER_TRADE / 2
         + army->attackers * (missing_guards + army->attackers / 3) * PRESSURE;
}

static gboolean
can_attack (const Army *army)
{
  return count_officers (army) + army->counts[SOLDIER] > 0;
}

int
evaluate (const Board *board)
{
  Army armies[2] = { 0 };
  const Army *us = &armies[board->turn], *them = &armies[qp_side_other (board->turn)];
  int n_gone = 32;
  int score;

  for (int rank = 0; rank < N_RANKS; rank++)
    for (int square = make_square (0, rank); board->squares[square] != WALL; square++)
      if (board->squares[square] != EMPTY)
        {
          add_piece (&armies[side_of (board->squares[square])], board, square);
          n_gone--;
        }

  score = score_army (us, them, n_gone) - score_army (them, us, n_gone) + TEMPO;

  /* Guards alone cannot win, however many there are. */
  return can_attack (score > 0 ? us : them) ? score : score / 16;
}

gboolean
has_officers (const Board *board)
{
  for (PieceType type = HORSE; type <= CANNON; type++)
    if (memchr (board->squares, make_piece (board->turn, type), sizeof board->squares) != NULL)
      return TRUE;
  return FALSE;
}
