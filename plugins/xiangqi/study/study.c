#include "study.h"

#include "goals.h"
#include "reasons.h"
#include "rules.h"
#include "shipped.h"

#include <glib/gi18n-lib.h>

#define QUIET_DISCOUNT 0.45 /* one grade */

/* The most chariots, horses and cannons on the board, and moves played. */
enum
{
  ENDING_OFFICERS = 6,
  MIDDLE_GAME_OFFICERS = 9,
  OPENING_MOVES = 12,
};

static const QpChoice themes[] = {
  { "mate", N_ ("Find the checkmate") },      { "endgame", N_ ("Win the endgame") },
  { "mate-in-1", N_ ("Win in one move") },    { "mate-in-2", N_ ("Win in two moves") },
  { "mate-in-3", N_ ("Win in three moves") }, { "checks", N_ ("Mate with a check at every move") },
  { "material", N_ ("Win material") },        { "defence", N_ ("Find the only defence") },
  { "draw", N_ ("Hold the draw") },           { NULL },
};

/* ../compose has the definition of each. */
static const QpChoice subjects[] = {
  { "facing", N_ ("Facing generals") },
  { "double-cannons", N_ ("Double cannons") },
  { "horse-cannon", N_ ("Cannon behind the horse") },
  { "stable-horse", N_ ("Stable horse") },
  { "corner-horse", N_ ("Palace-corner horse") },
  { "octagon-horse", N_ ("Octagon horse") },
  { "angler-horse", N_ ("Angler horse") },
  { "tiger", N_ ("Tiger at the side") },
  { "smothered-palace", N_ ("Smothered palace") },
  { "smothered", N_ ("Smothered mate") },
  { "iron-bolt", N_ ("Iron bolt") },
  { "heaven-earth", N_ ("Heaven and earth cannons") },
  { "two-chariots", N_ ("Two chariots in turn") },
  { "heart", N_ ("Cutting out the heart") },
  { "two-soldiers", N_ ("Two soldiers at the gate") },
  { "double-check", N_ ("Mate by double check") },
  { "stalemate", N_ ("Win by stalemate") },
  { "attack", N_ ("Mating attack") },
  { "counter", N_ ("Parry and mate") },
  { "parry", N_ ("Parrying a mate") },
  { "out-of-check", N_ ("The right way out of check") },
  { "unprotected", N_ ("Unprotected piece") },
  { "fork", N_ ("Fork") },
  { "checking-fork", N_ ("Check and capture") },
  { "discovered-check", N_ ("Discovered check") },
  { "pin", N_ ("Pin or skewer") },
  { "trap", N_ ("Trapped piece") },
  { "mate-threat", N_ ("Winning a piece by a threat of mate") },
  { "sacrifice", N_ ("Giving to take back more") },
  { "soldier-ending", N_ ("Soldier ending") },
  { "horse-ending", N_ ("Horse ending") },
  { "cannon-ending", N_ ("Cannon ending") },
  { "chariot-ending", N_ ("Chariot ending") },
  { "fortress", N_ ("Holding with the guards") },
  { NULL },
};

static int
count_officers (const Board *board)
{
  int count = 0;

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    for (PieceType type = HORSE; type <= CANNON; type++)
      count += count_pieces (board, make_piece (side, type));
  return count;
}

static int
get_stage (const QpPosition *position)
{
  int n_officers = count_officers (&position->board);

  if (n_officers <= ENDING_OFFICERS)
    return 2;
  return n_officers <= MIDDLE_GAME_OFFICERS || position->move_number > OPENING_MOVES;
}

/* It takes a master to win by position, or by a soldier or a guard more. */
static double
get_discount (const QpPosition *position, const QpCandidate *played, const QpCandidate *better)
{
  return costs_officer (position, played, better) ? 0 : QUIET_DISCOUNT;
}

const QpStudy xiangqi_study = {
  .size = sizeof (QpStudy),
  .explain = explain_line,
  .get_puzzles = get_shipped_puzzles,
  .themes = themes,
  .prove = prove_goal,
  .compare = compare_moves,
  .get_stage = get_stage,
  .subjects = subjects,
  .get_lessons = get_shipped_lessons,
  .get_discount = get_discount,
};
