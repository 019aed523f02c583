/* What a puzzle tells the person. */
#include "qp-puzzle.h"

#include <glib/gi18n.h>

static char *
describe_hint (const QpPuzzleState *state, const QpRecord *record, const QpOptions *style)
{
  g_autofree char *label = NULL;

  if (state->hint == QP_MOVE_NONE)
    return g_strdup (_ ("There is no hint here."));
  if (state->n_hints == 1)
    return g_strdup (qp_move_from (state->hint) != QP_POINT_NONE
                       ? _ ("Hint: move the marked piece.")
                       : _ ("Hint: it is one of the marked points."));

  label = qp_game_label_move (qp_record_get_game (record), qp_record_get_position (record),
                              state->hint, style);
  return g_strdup_printf (_ ("Hint: %s"), label);
}

static const char *
describe_ruling (const QpPuzzleState *state)
{
  static const char *const rulings[] = {
    [QP_ATTEMPT_RIGHT] = N_ ("Right. Go on."),
    [QP_ATTEMPT_GOOD] = N_ ("A good move: Qipan finds none that is clearly better."),
    [QP_ATTEMPT_UNPROVEN] =
      N_ ("The file has no answer, and Qipan cannot prove one. Play on to see."),
    [QP_ATTEMPT_UNLISTED] = N_ ("That is not the file’s answer. Try another move."),
    [QP_ATTEMPT_NO_WIN] = N_ ("Qipan finds no forced win after that. Try again."),
    [QP_ATTEMPT_WRONG] = N_ ("That does not work. Try again."),
  };

  if (state->erred && state->kind == QP_PUZZLE_GUESS)
    return _ ("Something else was played. Try again.");
  if (state->erred && state->kind == QP_PUZZLE_LESSON)
    return qp_puzzle_state_is_wrong (state) ? _ ("Not quite.") : _ ("Not quite. Try again.");
  if (state->kind == QP_PUZZLE_LESSON && state->note != NULL)
    return _ ("Go on."); /* the author says how good it was */
  if (state->erred && state->futile)
    return _ ("That fails even if it gets no answer. Try again.");
  return _ (rulings[state->attempt]);
}

static const char *
describe_end (const QpPuzzleState *state)
{
  if (state->kind == QP_PUZZLE_GUESS)
    return _ ("That was the end of the game.");
  if (state->kind == QP_PUZZLE_LESSON)
    return state->n_found > 0 ? _ ("Well done!") : NULL;
  return state->attempt == QP_ATTEMPT_RIGHT ? _ ("Solved!") : describe_ruling (state);
}

/* A pass leaves nothing on the board to show that the turn has come back. */
static char *
describe_turn (const QpPuzzleState *state, const QpRecord *record)
{
  const QpGame *game = qp_record_get_game (record);
  const QpStep *last = qp_record_get_current (record);

  if (state->n_found == 0 && state->kind == QP_PUZZLE_LESSON)
    return g_strdup_printf (_ ("Your turn. You are %s."),
                            qp_game_get_side_name (game, state->solver));
  if (state->n_found == 0)
    return g_strdup (_ ("Your move."));
  if (last->move == QP_MOVE_PASS && !state->unproven)
    return g_strdup_printf (_ ("Right. %s passes; go on."),
                            qp_game_get_side_name (game, last->side));
  return g_strdup (describe_ruling (state));
}

char *
qp_puzzle_describe (QpPuzzle *self, const QpOptions *style)
{
  const QpPuzzleState *state = qp_puzzle_get_state (self);
  const QpRecord *record = qp_match_get_record (qp_puzzle_get_match (self));

  switch (state->phase)
    {
    case QP_PUZZLE_JUDGING:
      return g_strdup ("…");
    case QP_PUZZLE_SHOWING:
      return g_strdup (_ ("Watch the solution."));
    case QP_PUZZLE_SHOWN:
      return g_strdup (_ ("That was the solution."));
    case QP_PUZZLE_SOLVED:
      return g_strdup (describe_end (state));
    case QP_PUZZLE_ASKING:
      if (state->n_hints > 0)
        return describe_hint (state, record, style);
      return state->erred ? g_strdup (describe_ruling (state)) : describe_turn (state, record);
    default:
      return g_strdup (describe_ruling (state));
    }
}
