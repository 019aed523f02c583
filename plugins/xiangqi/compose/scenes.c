/* Setting pieces on a board by lot, where they might stand in a game. */
#include "compose.h"
#include "fen.h"

/* Red's attackers. After a "+", the first is a cannon on the middle file; after a second, the next
 * is a cannon on the back rank. */
static const char *const armies[] = {
  "RN",   "RN",   "RC",   "RR",    "NC",    "CC",     "RP",     "NP",    "PP",  "CP",
  "NN",   "RRN",  "RRC",  "RNC",   "RNC",   "RCC",    "RNP",    "RCP",   "NCP", "RRP",
  "NNC",  "NCC",  "RPP",  "CPP",   "NPP",   "RRNC",   "RRCC",   "RNCP",  "+CR", "+CRR",
  "+CRR", "+CRP", "+CRN", "++CCR", "++CCR", "++CCRR", "++CCRP", "+CRRP",
};

/* The three ranks nearest to each side's edge, as guards commonly stand. */
static const char *const palaces[] = {
  "3aka3/9/9",   "3aka3/9/9",   "3ak4/4a4/9", "3ak4/4a4/9",  "3ak4/4a4/9",  "3ak4/4a4/9",
  "3k1a3/4a4/9", "3a1k3/4a4/9", "3ak4/9/3a5", "4k4/4a4/3a5", "3k5/4a4/3a5", "3k5/4a4/5a3",
  "3a1a3/4k4/9", "3a5/4ak3/9",  "4k4/4a4/9",  "3k5/4a4/9",   "3ak4/9/9",    "9/3ka4/3a5",
};
static const char *const elephant_pairs[] = {
  "c9g9", "c9e7", "c9e7", "c9e7", "e7c5", "c9i7", "e7a7", "e7", "c9", "e7", "", "",
};

static gboolean
may_stand (int piece, int file, int rank)
{
  gboolean in_palace = ABS (file - 4) <= 1 && rank <= 2;

  switch (type_of (piece))
    {
    case GENERAL:
      return in_palace;
    case ADVISOR:
      return in_palace && (file + rank) % 2 == 1;
    case ELEPHANT:
      return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case HORSE:
      return file % (N_FILES - 1) != 0 || rank % (N_RANKS - 1) != 0;
    case SOLDIER:
      return rank >= 5 || (rank >= 3 && file % 2 == 0);
    default:
      return TRUE;
    }
}

int
place_piece (Board *board, int piece, int low, int high, QpRandom *random)
{
  for (int n_tries = 0; n_tries < 200; n_tries++)
    {
      int file = qp_random_below (random, N_FILES);
      int rank = low + qp_random_below (random, high - low + 1);
      int square = make_square (file, side_of (piece) == QP_SIDE_FIRST ? rank : N_RANKS - 1 - rank);

      if (may_stand (piece, file, rank) && board->squares[square] == EMPTY)
        {
          board_put (board, square, piece);
          return square;
        }
    }
  return 0;
}

static int
orient (QpSide side, gboolean mirrored, int file, int rank)
{
  return make_square (mirrored ? N_FILES - 1 - file : file,
                      side == QP_SIDE_SECOND ? rank : N_RANKS - 1 - rank);
}

static void
set_guards (Board *board, QpSide side, QpRandom *random)
{
  gboolean mirrored = qp_random_chance (random, 50);
  int file = 0, rank = N_RANKS - 1;

  for (const char *c = PICK (random, palaces); *c != '\0'; c++)
    if (*c == '/')
      {
        file = 0;
        rank--;
      }
    else if (g_ascii_isdigit (*c))
      file += *c - '0';
    else
      board_put (board, orient (side, mirrored, file++, rank),
                 make_piece (side, type_from_letter (*c)));

  mirrored = qp_random_chance (random, 50);
  for (const char *c = PICK (random, elephant_pairs); *c != '\0'; c += 2)
    {
      int square = orient (side, mirrored, c[0] - 'a', c[1] - '0');

      if (board->squares[square] == EMPTY)
        board_put (board, square, make_piece (side, ELEPHANT));
    }
}

void
set_attacker (Board *board, QpSide side, PieceType type, QpRandom *random)
{
  static const int lowest[N_TYPES] = { [HORSE] = 4, [CHARIOT] = 3, [CANNON] = 2, [SOLDIER] = 6 };
  int piece = make_piece (side, type);

  if (count_pieces (board, piece) < 2)
    place_piece (board, piece, lowest[type], N_RANKS - 1 - (type == SOLDIER), random);
}

gboolean
is_calm (const Board *board)
{
  return !is_in_check (board, QP_SIDE_FIRST) && !is_in_check (board, QP_SIDE_SECOND);
}

void
set_scene (Board *board, QpRandom *random)
{
  static const PieceType defenders[] = { CHARIOT, CHARIOT, HORSE, CANNON };
  const char *army = PICK (random, armies);
  int n_fixed = (int) strspn (army, "+");

  board_clear (board);
  set_guards (board, QP_SIDE_SECOND, random);
  board_put (board, make_square (3 + qp_random_below (random, 3), 0), GENERAL);
  if (qp_random_chance (random, 15))
    place_piece (board, ADVISOR, 1, 2, random);
  if (n_fixed > 0)
    board_put (board, make_square (4, 2 + qp_random_below (random, 5)), CANNON);
  if (n_fixed > 1)
    board_put (board, make_square ((qp_random_below (random, 4) + 7) % N_FILES, 9), CANNON);
  for (const char *c = army + 2 * n_fixed; *c != '\0'; c++)
    set_attacker (board, QP_SIDE_FIRST, type_from_letter (*c), random);
  for (int i = qp_random_below (random, 3); i > 0; i--)
    place_piece (board, make_piece (QP_SIDE_SECOND, PICK (random, defenders)), 0, 4, random);
}

void
set_middle_game (Board *board, QpRandom *random)
{
  static const char *const officers[] = { "RN",  "RC",  "NC",  "RNC", "RNC", "RNN",
                                          "RCC", "NNC", "NCC", "RRN", "RRC" };
  const char *army = PICK (random, officers);

  board_clear (board);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      set_guards (board, side, random);
      for (int i = 1 + qp_random_below (random, 2); i > 0; i--)
        place_piece (board, make_piece (side, SOLDIER), 3, 4, random);
      if (qp_random_chance (random, 50))
        army = PICK (random, officers);
      for (const char *c = army; *c != '\0'; c++)
        place_piece (board, make_piece (side, type_from_letter (*c)), 1, 7, random);
    }
}
