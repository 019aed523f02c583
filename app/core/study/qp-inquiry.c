#include "qp-inquiry.h"

#include <math.h>

enum
{
  SECOND_LOOK = 4,
  UNSURE_LOOK = 8,
  UNSURE_POINTS = 5,
};

/* A careful player's moves lose less than this on average, when none counts for more than a slip.
 */
#define CAREFUL_POINTS 1.1
#define SLIP_POINTS 3

static QpGrade
get_grade (const QpDossier *dossier, guint index)
{
  return qp_grade_from_loss (qp_dossier_get_loss (dossier, index));
}

/* These return whether they changed anything. */

static gboolean
ask_for_second_look (QpLookout *lookout)
{
  if (lookout->effort > 1)
    return FALSE;
  lookout->effort = lookout->opinion.best.doubt > UNSURE_POINTS ? UNSURE_LOOK : SECOND_LOOK;
  return lookout->due = TRUE;
}

static gboolean
ask_for_last_look (QpLookout *lookout)
{
  if (lookout->effort == QP_LAST_LOOK || lookout->opinion.best.mate != 0)
    return FALSE;
  lookout->effort = QP_LAST_LOOK;
  return lookout->due = TRUE;
}

/* An engine that is unsure of a position may be missing a loss there. */
static gboolean
suspect_move (QpDossier *dossier, guint index)
{
  QpDossierStep *step = &dossier->steps[index];
  double loss = qp_dossier_get_loss (dossier, index);
  double doubt = MAX (step[-1].outlook.best.doubt, step->outlook.best.doubt);

  return loss > 0
         && qp_grade_from_loss (loss + (doubt > UNSURE_POINTS) * doubt / 4 / QP_POINTS_PER_WIN)
              >= QP_GRADE_INACCURACY
         && (ask_for_second_look (step[-1].source) | ask_for_second_look (step->source));
}

/* No move saves a game that is proven lost, so the look after it has missed the win. */
static gboolean
seek_known_win (QpDossier *dossier, guint index)
{
  QpDossierStep *step = &dossier->steps[index];

  return !dossier->outside && step[-1].lookouts[QP_LOOKOUT_AFTER].opinion.best.mate < 0
         && qp_dossier_was_surprise (dossier, index)
         && (ask_for_second_look (step->source)
             || (!step->source->due && ask_for_last_look (step->source)));
}

/* Has the position before the move @index looked at without @move too, if that leaves any. */
static gboolean
ban_move (QpDossier *dossier, guint index, QpMove move)
{
  QpOwnedPosition before = qp_dossier_get_position (dossier, index - 1);
  QpLookout *other = &dossier->steps[index].lookouts[QP_LOOKOUT_OTHER];
  g_autofree QpMove *moves = g_new (QpMove, QP_MAX_MOVES);

  if (other->n_banned == QP_LOOKOUT_MAX_BANS
      || before.game->rules->list_moves (before.position, moves) <= other->n_banned + 1)
    return FALSE;

  other->banned[other->n_banned++] = move;
  qp_lookout_begin (other, qp_position_history_new (dossier->line, index - 1, FALSE), SECOND_LOOK);
  return TRUE;
}

/* The engine's own move has turned out worse than it thought, so another may have been better. */
static gboolean
seek_other_move (QpDossier *dossier, guint index)
{
  QpDossierStep *step = &dossier->steps[index];
  const QpOpinion *before = &step[-1].lookouts[QP_LOOKOUT_AFTER].opinion;

  if (dossier->outside || step->lookouts[QP_LOOKOUT_OTHER].history != NULL || before->best.mate != 0
      || !qp_dossier_was_followed (dossier, index)
      || !qp_opinion_falls_clearly (before, &step->outlook, before->turn))
    return FALSE;

  if (step->source->effort == 1 || step->source->due)
    return ask_for_second_look (step->source);
  return ban_move (dossier, index, qp_dossier_get_move (dossier, index));
}

static gboolean
try_better_move (QpDossier *dossier, guint index)
{
  QpDossierStep *step = &dossier->steps[index];
  QpPositionHistory *history;

  if (get_grade (dossier, index) < QP_GRADE_INACCURACY || qp_dossier_step_has_seen_better (step))
    return FALSE;

  step->better = step[-1].outlook.best.line[0];
  history = qp_position_history_new (dossier->line, index - 1, TRUE);
  qp_game_play (history->end.game, history->end.position, step->better, NULL);
  g_array_append_val (history->moves, step->better);
  qp_lookout_begin (&step->lookouts[QP_LOOKOUT_INSTEAD], history, step->source->effort);
  return TRUE;
}

/* Whether the better move has had its look, and the engine's word for it may yet be overruled. */
static gboolean
may_doubt_better_move (const QpDossier *dossier, const QpDossierStep *step)
{
  return !dossier->outside && !step[-1].outlook.counted && step[-1].outlook.best.mate == 0
         && qp_dossier_step_has_seen_better (step);
}

/* The better move has turned out worse than it seemed. Either a third is better than both, or the
 * harm was done earlier. */
static gboolean
doubt_better_move (QpDossier *dossier, guint index)
{
  QpDossierStep *step = &dossier->steps[index];
  const QpOpinion *before = &step[-1].outlook;

  return may_doubt_better_move (dossier, step)
         && qp_opinion_falls_clearly (before, &step->lookouts[QP_LOOKOUT_INSTEAD].opinion,
                                      before->turn)
         && ask_for_last_look (step[-1].source);
}

/* Even the longest look keeps to a move that does no better than the one played. Until another is
 * found or given up, nobody is to blame for the fall. */
static gboolean
seek_third_move (QpDossier *dossier, guint index)
{
  QpDossierStep *step = &dossier->steps[index];
  const QpOpinion *before = &step[-1].outlook;

  if (!may_doubt_better_move (dossier, step) || step->chooses_opening || step->inescapable
      || qp_grade_from_loss (
           qp_grade_get_loss (before, qp_dossier_get_move (dossier, index), &step->outlook))
           < QP_GRADE_MISTAKE
      || get_grade (dossier, index) >= QP_GRADE_INACCURACY)
    return FALSE;

  if (ask_for_last_look (&step->lookouts[QP_LOOKOUT_INSTEAD]))
    return TRUE;
  if (step->lookouts[QP_LOOKOUT_OTHER].n_banned == 0)
    ban_move (dossier, index, qp_dossier_get_move (dossier, index));
  step->inescapable = !ban_move (dossier, index, step->better);
  return TRUE;
}

static gboolean
plays_carefully (const QpDossier *dossier, QpSide side)
{
  double surplus = 0;

  for (guint i = 1; i < dossier->n_steps; i++)
    {
      double loss = qp_dossier_get_loss (dossier, i);

      if (loss >= 0 && qp_record_get_step (dossier->line, i)->side == side)
        surplus += fmin (loss * QP_POINTS_PER_WIN, SLIP_POINTS) - CAREFUL_POINTS;
    }
  return surplus < 0;
}

/* What a network counts as a careful player's mistake is often its own. Other players' mistakes are
 * many, and a longer look changes little of them. */
static gboolean
confirm_mistake (QpDossier *dossier, guint index)
{
  QpDossierStep *step = &dossier->steps[index];

  if (dossier->outside
      || qp_grade_from_loss (qp_dossier_get_blame (dossier, index)) < QP_GRADE_MISTAKE
      || (step[-1].outlook.counted && !plays_carefully (dossier, step[-1].outlook.turn)))
    return FALSE;
  return ask_for_last_look (step->source)
         || (step[-1].outlook.best.mate <= 0
             && ask_for_last_look (&step->lookouts[QP_LOOKOUT_INSTEAD]));
}

/* A longer look at one move may throw doubt on the one beside it, so it always begins again. */
gboolean
qp_inquiry_go_on (QpDossier *dossier)
{
  static gboolean (*const stages[]) (
    QpDossier *, guint) = { suspect_move,      seek_known_win,  seek_other_move, try_better_move,
                            doubt_better_move, seek_third_move, confirm_mistake };
  gboolean any = FALSE;

  qp_dossier_weigh (dossier);
  for (guint stage = 0; stage < G_N_ELEMENTS (stages) && !any; stage++)
    for (guint i = 1; i < dossier->n_steps; i++)
      any |= stages[stage](dossier, i);
  return any;
}
