#include "exchange.h"

#include "attacks.h"
#include "network.h"

#define GENERAL_VALUE 5000

static int
get_value (int piece)
{
  return type_of (piece) == GENERAL ? GENERAL_VALUE : piece_values[type_of (piece)];
}

/* Pieces are really lifted, since one that goes can take a cannon's screen or free a horse's leg.
 */
gboolean
exchange_reaches (Board *board, Move move, int least)
{
  int to = move_to (move), from = move_from (move), n_lifted = 0;
  int balance = get_value (board->squares[to]) - least; /* for whoever took last */
  QpSide mover = board->turn, side = mover;
  guint8 lifted[32][2];

  if (balance < 0)
    return FALSE;

  /* Each turn, `side` has just taken from `from`, and stands well enough unless it is taken back.
   */
  while (from != 0)
    {
      balance = get_value (board->squares[from]) - balance - 1;
      if (balance < 0)
        break;

      lifted[n_lifted][0] = (guint8) from;
      lifted[n_lifted++][1] = board->squares[from];
      board_toggle (board, from, EMPTY);
      from = find_cheapest_attacker (board, qp_side_other (side), to);
      if (from != 0)
        side = qp_side_other (side);
    }
  while (n_lifted-- > 0)
    board_toggle (board, lifted[n_lifted][0], lifted[n_lifted][1]);
  return side == mover;
}
