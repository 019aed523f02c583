#include "study.h"

#include "rules.h"

#include <glib/gi18n-lib.h>

#define ENDGAME_OFFICERS 3 /* on the board, at most */

QP_EMBED (char, xiangqi_puzzles, PUZZLES_FILE);

static const QpChoice themes[] = {
  { "mate", N_ ("Find the checkmate") },
  { "endgame", N_ ("Win the endgame") },
  { NULL },
};

static const struct
{
  int worth;
  const char *loss;
} kinds[N_TYPES] = {
  [ADVISOR] = { 4, N_ ("loses an advisor") }, [ELEPHANT] = { 4, N_ ("loses an elephant") },
  [HORSE] = { 9, N_ ("loses a horse") },      [CHARIOT] = { 18, N_ ("loses a chariot") },
  [CANNON] = { 9, N_ ("loses a cannon") },    [SOLDIER] = { 2, N_ ("loses a soldier") },
};

static const char *
get_puzzles (gsize *size)
{
  *size = (gsize) (xiangqi_puzzles_end - xiangqi_puzzles);
  return xiangqi_puzzles;
}

/* It names the best piece that is given up for much less. The line counts until it has gone quiet,
 * or as far as the mover's last chance to take back. */
static char *
explain (const QpPosition *position, const QpMove *line, int length)
{
  Board board = position->board;
  int lost[N_TYPES] = { 0 }, balance = 0, worst = 0;

  for (int i = 0, quiet = 0; i < length - (length > 2 && length % 2 == 0) && (quiet < 2 || i < 4);
       i++)
    {
      int taken = board_make (&board, import_move (line[i]));

      lost[type_of (taken)] += i % 2 == 1 ? 1 : -1;
      quiet = taken == EMPTY ? quiet + 1 : 0;
    }
  for (int type = ADVISOR; type < N_TYPES; type++)
    {
      balance += lost[type] * kinds[type].worth;
      if (lost[type] > 0 && kinds[type].worth > kinds[worst].worth)
        worst = type;
    }
  return worst != 0 && 2 * balance >= kinds[worst].worth ? g_strdup (_ (kinds[worst].loss)) : NULL;
}

static const char *
classify (const QpPosition *position, const QpMove *line, int length)
{
  int officers = 0;

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    for (PieceType type = HORSE; type <= CANNON; type++)
      officers += count_pieces (&position->board, make_piece (side, type));
  return themes[officers <= ENDGAME_OFFICERS].id;
}

const QpStudy xiangqi_study = { sizeof (QpStudy), explain, get_puzzles, themes, classify };
