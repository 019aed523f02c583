/* Defences: an attack is set up by lot against a side that has as much, and is kept if one move
 * alone parries the mate and leaves a game that the engine thinks tenable. */
#include "compose.h"
#include "fen.h"
#include "study/gains.h"
#include "study/opinion.h"

enum
{
  FEWEST_CHOICES = 3,
  CHECKING_NODES = 15000,
  LOWEST_SCORE = -120,
  HIGHEST_SCORE = 900,
};

typedef enum
{
  OUT_OF_CHECK,
  PARRY,
  COUNTER,
  N_KINDS,
} Kind;

static const struct
{
  const char *subject;
  int quota;
} kinds[N_KINDS] = { { "out-of-check", 45 }, { "parry", 45 }, { "counter", 25 } };

/* Gives Red guards, and Black about as many points; then Black becomes Red, and is to move. */
static gboolean
set_up (Board *board, QpRandom *random)
{
  static const PieceType officers[] = { CHARIOT, HORSE, CANNON };

  set_scene (board, random);
  for (int i = 0; i < 2; i++)
    {
      if (count_pieces (board, ADVISOR) < 2)
        place_piece (board, ADVISOR, 0, 1, random);
      if (qp_random_chance (random, 60))
        place_piece (board, ELEPHANT, 0, 2, random);
    }
  while (count_lead (board, QP_SIDE_FIRST) > 0)
    place_piece (board, make_piece (QP_SIDE_SECOND, PICK (random, officers)), 1, 7, random);
  board_pass (board);
  *board = turn_round (board);
  return check_set (board, NULL) && !is_in_check (board, QP_SIDE_SECOND);
}

/* Of the moves that give no check, the one after which Black has no mate by checks; or 0. */
static Move
find_only_parry (MateFinder *finder, const Board *board)
{
  Move moves[MAX_MOVES], parry = 0;
  int count = generate_legal_moves (board, moves);

  for (int i = 0; i < count && count >= FEWEST_CHOICES; i++)
    {
      Board after = *board;

      board_make (&after, moves[i]);
      if (is_in_check (&after, QP_SIDE_SECOND)
          || find_mate (finder, &after, BY_CHECKS, 4, NULL) != NO_MATE)
        continue;
      if (parry != 0)
        return 0;
      parry = moves[i];
    }
  return parry;
}

/* Whether the parry is a quiet move, against a mate that needs all of Black's attackers. */
static gboolean
is_instructive (MateFinder *finder, const Board *board, Move parry)
{
  Board after = *board;

  if (parry == 0 || board_make (&after, parry) != EMPTY)
    return FALSE;
  for (PieceType type = HORSE; type < N_TYPES; type++)
    for_each_square (square, board, make_piece (QP_SIDE_SECOND, type))
      {
        Board rest = get_board_without (board, (int) square);

        if (!is_in_check (&rest, QP_SIDE_SECOND) && find_only_parry (finder, &rest) == parry)
          return FALSE;
      }
  return TRUE;
}

/* A parry is a counter if it threatens a mate of its own. */
static Kind
find_kind (MateFinder *finder, const Board *board, Move parry)
{
  Board after = *board;

  if (is_in_check (board, QP_SIDE_FIRST))
    return OUT_OF_CHECK;
  board_make (&after, parry);
  board_pass (&after);
  return find_mate (finder, &after, BY_CHECKS, 3, NULL) != NO_MATE ? COUNTER : PARRY;
}

static gboolean
is_tenable (Adviser *adviser, const Board *board, Kind kind, guint64 nodes)
{
  g_autofree QpPosition *position = position_new (board, 0, 1);
  int score = adviser_ask (adviser, position, 1, nodes).score;

  return score >= LOWEST_SCORE && (score <= HIGHEST_SCORE || kind == COUNTER);
}

static gboolean
is_in_danger (MateFinder *finder, const Board *board, gboolean by_check)
{
  Board passed = get_board_passed (board);

  if (is_in_check (board, QP_SIDE_FIRST))
    return by_check && list_checkers (board, QP_SIDE_SECOND, (int[N_PIECES]){ 0 }) == 1;
  return find_mate (finder, &passed, BY_CHECKS, 3, NULL) != NO_MATE;
}

void
run_defences (char **arguments)
{
  QpRandom random = { qp_scramble ((guint64) read_number (arguments[1])) };
  g_autoptr (MateFinder) finder = mate_finder_new (NULL);
  g_autoptr (Adviser) adviser = adviser_new ();
  g_autofree Puzzle *puzzle = g_new0 (Puzzle, 1);
  int n_made[N_KINDS] = { 0 };

  puzzle->goal = GOAL_PARRY;
  for (int i = (int) read_number (arguments[0]); i > 0; i--)
    {
      Board board;
      Move parry;
      Kind kind;

      if (!set_up (&board, &random)
          || !is_in_danger (finder, &board, n_made[OUT_OF_CHECK] < kinds[OUT_OF_CHECK].quota)
          || !is_instructive (finder, &board, parry = find_only_parry (finder, &board)))
        continue;

      kind = find_kind (finder, &board, parry);
      if (n_made[kind] == kinds[kind].quota
          || !is_tenable (adviser, &board, kind, CHECKING_NODES / 10)
          || !is_tenable (adviser, &board, kind, CHECKING_NODES)
          || !puzzle_play_out (puzzle, &board) || puzzle->line.moves[0] != parry
          || puzzle_count_answers (puzzle, 0, 2) > 1)
        continue;

      puzzle->subject = kinds[kind].subject;
      puzzle_print (puzzle);
      n_made[kind]++;
    }
}
