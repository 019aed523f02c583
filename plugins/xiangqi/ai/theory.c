#include "theory.h"

#include "attacks.h"

enum
{
  MAX_FEW_ATTACKERS = 5, /* on the board, for any of this to apply */
  WON = 1500,
  MATE_BONUS = 900, /* on top of that, falling as the mate lies further off */
  PLY_COST = 6,
  CLEAR_MARGIN = 6,
};

/* An attack wins if its pieces count for more than the defence's. These give the verdicts of the
 * endgame books: a chariot against the full guard is level, and so are horse and soldier. */
static const int attack_counts[N_TYPES] = {
  [HORSE] = 9, [CHARIOT] = 18, [CANNON] = 9, [SOLDIER] = 6
};
static const int defence_counts[N_TYPES] = {
  [ADVISOR] = 4, [ELEPHANT] = 4, [HORSE] = 6, [CHARIOT] = 17, [CANNON] = 8, [SOLDIER] = 1,
};

static int
count (const Board *board, QpSide side, PieceType type)
{
  return count_pieces (board, make_piece (side, type));
}

static int
count_attackers (const Board *board, QpSide side)
{
  return count (board, side, HORSE) + count (board, side, CHARIOT) + count (board, side, CANNON)
         + count (board, side, SOLDIER);
}

/* A piece alone counts for less, as does a soldier on the last rank, or a cannon short of screens.
 */
static int
find_margin (const Board *board, QpSide side)
{
  gboolean alone = count_attackers (board, side) == 1;
  int margin = alone ? -2 : 0;

  for (PieceType type = ADVISOR; type < N_TYPES; type++)
    margin += attack_counts[type] * count (board, side, type)
              - defence_counts[type] * count (board, qp_side_other (side), type);
  for_each_square (square, board, make_piece (side, SOLDIER))
    margin -= own_rank (side, (int) square) == N_RANKS - 1 ? 4 : 0;
  if (count (board, side, CANNON) > 0 && count (board, side, ADVISOR) == 0)
    margin -= alone ? attack_counts[CANNON] : 1;
  else if (count (board, side, CANNON) > 0 && count (board, side, ELEPHANT) > 0)
    margin += 3;
  return margin;
}

/* How much of its advantage a side with one or two attackers keeps, of WHOLE_LEAD. */
static int
find_share (int margin)
{
  return CLAMP (margin > 0 ? 8 + 2 * margin : 3 + margin / 2, 1, WHOLE_LEAD);
}

int
find_lead_share (const Board *board, QpSide leader)
{
  int n_own = count_attackers (board, leader);
  int n_others = count_attackers (board, qp_side_other (leader));

  if (n_own == 0 || n_own > 2 || n_others == 0 || n_own + n_others > MAX_FEW_ATTACKERS)
    return WHOLE_LEAD;
  return find_share (find_margin (board, leader));
}

/* A cannon alone keeps an advisor for its screen. */
static Value
probe_stripped (Prober *prober, Board board, QpSide side)
{
  int n_kept = count_attackers (&board, side) == 1 && count (&board, side, CANNON) == 1;

  while (count (&board, side, ELEPHANT) > 0)
    board_put (&board, (guint8) board.places[make_piece (side, ELEPHANT)], EMPTY);
  while (count (&board, side, ADVISOR) > n_kept)
    board_put (&board, (guint8) board.places[make_piece (side, ADVISOR)], EMPTY);

  /* A guard may have stood between the generals, and the general can be as well beside it. */
  if (do_generals_face (&board))
    {
      int from = board.generals[side], to = from + (file_of (from) > 4 ? LEFT : RIGHT);

      if (board.squares[to] != EMPTY)
        return VALUE_UNKNOWN;
      board_put (&board, from, EMPTY);
      board_put (&board, to, make_piece (side, GENERAL));
    }
  return is_in_check (&board, qp_side_other (board.turn)) ? VALUE_UNKNOWN
                                                          : prober_probe (prober, &board, 0);
}

/* Screens that the table did not have may yet win for a cannon. */
Value
probe_without_guards (Prober *prober, const Board *board, QpSide side)
{
  int n_attackers = count_attackers (board, side);
  Value value = (Value) (n_attackers <= 2 ? probe_stripped (prober, *board, side) : VALUE_UNKNOWN);

  if (value == VALUE_DRAW && count (board, side, CANNON) > 0
      && count (board, side, ADVISOR) + count (board, side, ELEPHANT) > (n_attackers == 1))
    return VALUE_UNKNOWN;
  return value;
}

/* For @side, which alone has attackers and leads by @lead. */
static int
judge_attack (Prober *prober, const Board *board, QpSide side, int lead)
{
  Value value =
    (Value) (prober != NULL ? probe_without_guards (prober, board, side) : VALUE_UNKNOWN);
  int margin = find_margin (board, side);

  if (value == VALUE_UNKNOWN && margin >= CLEAR_MARGIN && count_attackers (board, side) > 1)
    return WON + MATE_BONUS + lead;
  if (value == VALUE_UNKNOWN)
    return lead * find_share (margin) / WHOLE_LEAD;
  if (value != VALUE_DRAW && (value > 0) == (board->turn == side))
    return WON + MAX (MATE_BONUS - PLY_COST * count_plies (value), 0);
  return lead / WHOLE_LEAD;
}

int
apply_theory (Prober *prober, const Board *board, int score)
{
  QpSide leader = score > 0 ? board->turn : qp_side_other (board->turn);
  int n_own = count_attackers (board, leader);
  int n_others = count_attackers (board, qp_side_other (leader));

  if (n_own + n_others > MAX_FEW_ATTACKERS || n_own + n_others == 0)
    return n_own > 0 ? score : score / WHOLE_LEAD;

  if (n_own == 0 || n_others == 0)
    {
      QpSide side = n_own > 0 ? leader : qp_side_other (leader);
      int lead = judge_attack (prober, board, side, n_own > 0 ? ABS (score) : 0);

      return side == board->turn ? lead : -lead;
    }
  return score * find_lead_share (board, leader) / WHOLE_LEAD;
}
