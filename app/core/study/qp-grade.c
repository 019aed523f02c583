#include "qp-grade.h"

#include <glib/gi18n.h>
#include <math.h>
#include <qp-table.h>

#define EXPLAINED_PLIES 6
#define MISTAKE_LOSS 0.11
#define CLUB_POWER 0.6
#define LEAST_HOPE 0.02
#define SHORT_WIN 3              /* moves */
#define MOST_RELIEF MISTAKE_LOSS /* off a fall. With less, a smaller fall would be a mistake. */
#define MOST_STRETCH 2 /* of a fall in the engine's chances, which are rough near their ends */

const QpChoice qp_grade_choices[] = {
  { "best", N_ ("Best move") },  { "good", N_ ("Good move") },  { "inaccuracy", N_ ("Inaccuracy") },
  { "mistake", N_ ("Mistake") }, { "blunder", N_ ("Blunder") }, { NULL },
};

QpGrade
qp_grade_from_loss (double loss)
{
  return (QpGrade) ((loss > 0) + (loss >= 0.06) + (loss >= MISTAKE_LOSS) + (loss >= 0.2));
}

const char *
qp_grade_get_mark (QpGrade grade)
{
  return (const char *const[]){ "", "", "?!", "?", "??" }[grade];
}

guint32
qp_grade_get_color (QpGrade grade)
{
  return (const guint32[]){ 0x1f6fd6, 0x1c8a55, 0xd9b32b, 0xe67e22, 0xd9392b }[grade];
}

gboolean
qp_opinion_form (QpOpinion *self, QpPlayer *analyst, const QpPositionHistory *history,
                 QpLimits limits, GCancellable *cancellable, GError **error)
{
  const QpRules *rules = history->end.game->rules;
  QpOutcome outcome = rules->get_outcome (history->end.position);
  QpReport report;

  *self = (QpOpinion){ rules->get_turn (history->end.position) };
  if (outcome.phase == QP_PHASE_OVER)
    {
      self->best.winrate = outcome.winner == QP_SIDE_NONE ? 0.5 : outcome.winner == self->turn;
      self->best.draw = outcome.winner == QP_SIDE_NONE;
      self->best.score = (gint16) ((2 * self->best.winrate - 1) * QP_SCORE_WIN);
      self->best.has_score = self->best.exact = TRUE;
      return TRUE;
    }

  limits.level = QP_MAX_LEVEL;
  limits.lines = 1;
  if (!qp_player_think (analyst, history, &limits, cancellable, NULL, NULL, &report, error))
    return FALSE;

  self->best = report.candidates[0];
  self->counted = report.has_territory;
  return self->best.winrate >= 0
         || qp_fail (error, QP_ERROR_INVALID,
                     _ ("%s does not say who is ahead, so it cannot review a game"),
                     qp_player_get_info (analyst)->name);
}

double
qp_opinion_get_winrate (const QpOpinion *self, QpSide side)
{
  return side == self->turn ? self->best.winrate : 1 - self->best.winrate;
}

double
qp_opinion_get_lead (const QpOpinion *self, QpSide side)
{
  return side == self->turn ? self->best.lead : -self->best.lead;
}

/* Whether @side has a sure win in @with, and @without leaves the other side some hope. Any hope
 * counts against a short win. */
static gboolean
differ_by_sure_win (const QpOpinion *with, const QpOpinion *without, QpSide side)
{
  int mate = side == with->turn ? with->best.mate : -with->best.mate;
  double hope = qp_opinion_get_winrate (without, qp_side_other (side));

  if (mate > 0 && mate <= SHORT_WIN)
    return hope > 0;
  return qp_opinion_get_winrate (with, side) >= 1 && hope >= LEAST_HOPE;
}

/* Chances of a win, a draw and a loss are measured on engines' games. Club players throw more
 * leads away, so between them the odds are those to the power CLUB_POWER. */
static double
get_club_winrate (const QpOpinion *self, QpSide side)
{
  double winrate = CLAMP (qp_opinion_get_winrate (self, side), 0, 1);
  double wins = pow (winrate, CLUB_POWER), losses = pow (1 - winrate, CLUB_POWER);

  return self->best.has_score ? wins / (wins + losses) : winrate;
}

/* It stays near the engine's own, so that a piece given away is a blunder between any players. */
static double
get_club_fall (const QpOpinion *before, const QpOpinion *after, QpSide side)
{
  double fall = qp_opinion_get_winrate (before, side) - qp_opinion_get_winrate (after, side);
  double size = fabs (get_club_winrate (before, side) - get_club_winrate (after, side));

  return copysign (CLAMP (size, fabs (fall) - MOST_RELIEF, MOST_STRETCH * fabs (fall)), fall);
}

/* Where there are points, they tell of a mistake in a decided game too, and a close game's win rate
 * swings on fewer of them than an engine can be sure of. */
double
qp_opinion_get_fall (const QpOpinion *before, const QpOpinion *after, QpSide side)
{
  double fall = get_club_fall (before, after, side);

  if (before->counted && after->counted)
    return (qp_opinion_get_lead (before, side) - qp_opinion_get_lead (after, side))
           / QP_POINTS_PER_WIN;
  if (differ_by_sure_win (before, after, side)
      || differ_by_sure_win (after, before, qp_side_other (side)))
    return MAX (fall, MISTAKE_LOSS);
  return fall;
}

gboolean
qp_opinion_falls_clearly (const QpOpinion *before, const QpOpinion *after, QpSide side)
{
  return qp_grade_from_loss (qp_opinion_get_fall (before, after, side)) >= QP_GRADE_INACCURACY;
}

double
qp_grade_get_loss (const QpOpinion *before, QpMove move, const QpOpinion *after)
{
  return move == before->best.line[0]
           ? 0
           : MAX (qp_opinion_get_fall (before, after, before->turn), QP_LEAST_LOSS);
}

gboolean
qp_grade_chooses_opening (QpOwnedPosition before, QpOwnedPosition after)
{
  return qp_game_get_opening (before.game, before.position) == NULL
         && qp_game_get_opening (after.game, after.position) != NULL;
}

void
qp_candidate_join (QpCandidate *self, QpMove move, const QpCandidate *rest)
{
  self->line[0] = move;
  self->length = MIN (rest->length + 1, QP_MAX_LINE);
  memcpy (self->line + 1, rest->line, (QP_MAX_LINE - 1) * sizeof (QpMove));
}

/* The @move, and as much of what is expected @after it as a player can be asked to foresee. */
static QpCandidate
get_sequel (const QpGame *game, const QpPosition *position, const QpOpinion *before, QpMove move,
            const QpOpinion *after)
{
  QpCandidate sequel = { 0 };

  qp_candidate_join (&sequel, move, &after->best);
  sequel.length = MIN (sequel.length, EXPLAINED_PLIES + 1);
  sequel.mate = after->turn != before->turn ? -after->best.mate : after->best.mate;
  sequel.exact = after->best.exact;
  qp_game_trim_line (game, position, &sequel);
  return sequel;
}

gboolean
qp_grade_is_proven (const QpOpinion *before, const QpOpinion *after)
{
  return before->best.winrate >= 1 || qp_opinion_get_winrate (after, before->turn) <= 0;
}

double
qp_grade_get_discount (QpOwnedPosition start, const QpOpinion *before, QpMove move,
                       const QpOpinion *after)
{
  QpCandidate sequel;

  if (start.game->study->get_discount == NULL || qp_grade_is_proven (before, after))
    return 0;
  sequel = get_sequel (start.game, start.position, before, move, after);
  return start.game->study->get_discount (start.position, &sequel, &before->best);
}

static char *
find_reason (const QpGame *game, const QpPosition *position, const QpOpinion *before, QpMove move,
             const QpOpinion *after)
{
  QpCandidate sequel = get_sequel (game, position, before, move, after);
  char *reason =
    game->study->compare != NULL ? game->study->compare (position, &sequel, &before->best) : NULL;

  if (reason != NULL)
    return reason;

  if (sequel.mate < 0 && after->best.mate > 0)
    return g_strdup_printf (qp_candidate_is_shortest (&after->best)
                              ? _ ("allows a forced win in %d")
                              : _ ("allows a forced win in %d at most"),
                            after->best.mate);
  if (before->best.mate > 0)
    return g_strdup_printf (qp_candidate_is_shortest (&before->best)
                              ? _ ("misses a forced win in %d")
                              : _ ("misses a forced win in %d at most"),
                            before->best.mate);
  return game->study->compare == NULL && game->study->explain != NULL
           ? game->study->explain (position, sequel.line, sequel.length)
           : NULL;
}

char *
qp_grade_explain (const QpGame *game, const QpPosition *position, const QpOpinion *before,
                  QpMove move, const QpOpinion *after, double loss)
{
  const char *grade = _ (qp_grade_choices[qp_grade_from_loss (loss)].label);
  g_autofree char *reason = find_reason (game, position, before, move, after);
  double points = loss * QP_POINTS_PER_WIN;

  if (before->counted && after->counted)
    return reason != NULL
             /* Translators: "Blunder: misses killing the 5 stones at C3, and loses about 12
                points." */
             ? g_strdup_printf (_ ("%s: %s, and loses about %.0f points."), grade, reason, points)
             : g_strdup_printf (_ ("%s: loses about %.0f points."), grade, points);

  /* Translators: "Blunder: loses a horse." */
  return reason != NULL ? g_strdup_printf (C_ ("grade and reason", "%s: %s."), grade, reason)
                        : g_strdup_printf (C_ ("grade", "%s."), grade);
}
