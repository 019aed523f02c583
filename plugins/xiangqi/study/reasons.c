#include "reasons.h"

#include "ai/exchange.h"
#include "movegen.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

#define FORK_GAIN 100 /* the least that a threat must win, in the units of an exchange */

/* Chinese has other words for some of Black's pieces. */
static const struct
{
  int worth;
  const char *loss;
  const char *black_loss;
  const char *missed_gain;
} kinds[N_TYPES] = {
  [ADVISOR] = { 4, N_ ("loses an advisor"), NC_ ("black", "loses an advisor") },
  [ELEPHANT] = { 4, N_ ("loses an elephant"), NC_ ("black", "loses an elephant") },
  [SOLDIER] = { 2, N_ ("loses a soldier"), NC_ ("black", "loses a soldier") },
  [HORSE] = { 9, N_ ("loses a horse"), NULL, N_ ("misses winning a horse") },
  [CANNON] = { 9, N_ ("loses a cannon"), NULL, N_ ("misses winning a cannon") },
  [CHARIOT] = { 18, N_ ("loses a chariot"), NULL, N_ ("misses winning a chariot") },
};

typedef enum
{
  FORK_NONE,
  FORK_PIECES,
  FORK_CHECK,
} Fork;

typedef struct
{
  PieceType type; /* or 0 */
  Fork fork;
} Gain;

/* The squares on which @side threatens to win something, a byte each, as a string. */
static void
list_threats (Board board, QpSide side, char *squares)
{
  Move captures[MAX_MOVES];
  int count = 0;

  squares[0] = '\0';
  if (board.turn != side)
    board_pass (&board);
  for (int i = generate_captures (&board, captures); i-- > 0;)
    if (type_of (board.squares[move_to (captures[i])]) != GENERAL
        && strchr (squares, move_to (captures[i])) == NULL && is_safe (&board, captures[i])
        && exchange_reaches (&board, captures[i], FORK_GAIN))
      {
        squares[count++] = (char) move_to (captures[i]);
        squares[count] = '\0';
      }
}

/* Whether @move wins the piece on @victim, which was safe, by a check or by a second threat. */
static Fork
find_fork (Board board, Move move, int victim)
{
  char before[MAX_MOVES], after[MAX_MOVES];
  QpSide side = board.turn;
  int n_new = 0;

  list_threats (board, side, before);
  board_make (&board, move);
  list_threats (board, side, after);
  for (const char *square = after; *square != '\0'; square++)
    n_new += strchr (before, *square) == NULL;
  if (strchr (before, victim) != NULL)
    return FORK_NONE;
  if (is_in_check (&board, board.turn))
    return FORK_CHECK;
  return n_new > 1 && strchr (after, victim) != NULL ? FORK_PIECES : FORK_NONE;
}

/* The best piece that @winner gets in @line for much less. The line counts until it has gone quiet,
 * or as far as the loser's last chance to take back. */
static Gain
find_gain (const QpPosition *position, const QpMove *line, int length, QpSide winner)
{
  Board boards[QP_MAX_LINE + 1] = { position->board };
  int first = winner != position->board.turn, won[N_TYPES] = { 0 }, when[N_TYPES] = { 0 };
  int balance = 0, best = 0;

  length = MIN (length, QP_MAX_LINE);
  length -= length > first + 1 && (length - 1) % 2 == first;
  for (int i = 0, quiet = 0; i < length && (quiet < 2 || i < 4); i++)
    {
      int type;

      boards[i + 1] = boards[i];
      type = type_of (board_make (&boards[i + 1], import_move (line[i])));
      won[type] += i % 2 == first ? 1 : -1;
      when[type] = i % 2 == first && won[type] == 1 ? i : when[type];
      quiet = type == EMPTY ? quiet + 1 : 0;
    }
  for (int type = ADVISOR; type < N_TYPES; type++)
    {
      balance += won[type] * kinds[type].worth;
      if (won[type] > 0 && kinds[type].worth > kinds[best].worth)
        best = type;
    }

  if (best == 0 || 2 * balance < kinds[best].worth)
    return (Gain){ 0 };
  return (Gain){ (PieceType) best,
                 when[best] < 2
                   ? FORK_NONE
                   : find_fork (boards[when[best] - 2], import_move (line[when[best] - 2]),
                                move_to (import_move (line[when[best]]))) };
}

char *
explain_line (const QpPosition *position, const QpMove *line, int length)
{
  QpSide mover = position->board.turn;
  Gain gain = find_gain (position, line, length, qp_side_other (mover));
  const char *loss;

  if (gain.type == 0)
    return NULL;

  loss = mover == QP_SIDE_SECOND && kinds[gain.type].black_loss != NULL
           ? g_dpgettext2 (GETTEXT_PACKAGE, "black", kinds[gain.type].black_loss)
           : _ (kinds[gain.type].loss);
  if (gain.fork == FORK_NONE)
    return g_strdup (loss);

  /* Translators: "loses a horse to a fork" */
  return g_strdup_printf (
    gain.fork == FORK_CHECK ? _ ("%s to a fork with check") : _ ("%s to a fork"), loss);
}

/* What @winner gets in the line of @with, if that is more than in the line of @without. */
static Gain
find_extra_gain (const QpPosition *position, const QpCandidate *with, const QpCandidate *without,
                 QpSide winner)
{
  Gain gain = find_gain (position, with->line, with->length, winner);
  Gain anyway = find_gain (position, without->line, without->length, winner);

  return kinds[gain.type].worth > kinds[anyway.type].worth ? gain : (Gain){ 0 };
}

static char *
explain_miss (Gain gain)
{
  const char *miss = kinds[gain.type].missed_gain;

  if (miss == NULL)
    return NULL;
  if (gain.fork == FORK_NONE)
    return g_strdup (_ (miss));

  /* Translators: "misses winning a horse by a fork" */
  return g_strdup_printf (
    gain.fork == FORK_CHECK ? _ ("%s by a fork with check") : _ ("%s by a fork"), _ (miss));
}

/* The shell names a mate. A piece that the better move loses as well is not this move's fault. */
char *
compare_moves (const QpPosition *position, const QpCandidate *played, const QpCandidate *better)
{
  QpSide mover = position->board.turn;

  if (played->mate < 0 || better->mate > 0)
    return NULL;
  if (find_extra_gain (position, played, better, qp_side_other (mover)).type != 0)
    return explain_line (position, played->line, played->length);
  return explain_miss (find_extra_gain (position, better, played, mover));
}

gboolean
costs_officer (const QpPosition *position, const QpCandidate *played, const QpCandidate *better)
{
  QpSide mover = position->board.turn;
  PieceType lost = find_extra_gain (position, played, better, qp_side_other (mover)).type;
  PieceType missed = find_extra_gain (position, better, played, mover).type;

  return MAX (kinds[lost].worth, kinds[missed].worth) >= kinds[HORSE].worth;
}
