#include "qp-dossier.h"

#define LEAST_BLAME 0.55 /* of a loss, which makes a blunder a mistake */

void
qp_lookout_begin (QpLookout *lookout, QpPositionHistory *history, int effort)
{
  g_clear_pointer (&lookout->history, qp_position_history_free);
  lookout->history = history;
  lookout->effort = effort;
  lookout->due = TRUE;
}

QpDossier *
qp_dossier_new (const QpRecord *line, guint n_steps, gboolean outside, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (QpDossier) self = g_new (QpDossier, 1);

  *self = (QpDossier){ line, outside, n_steps, g_new0 (QpDossierStep, n_steps) };
  for (guint i = 0; i < n_steps; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      qp_lookout_begin (&self->steps[i].lookouts[QP_LOOKOUT_AFTER],
                        qp_position_history_new (line, i, outside), 1);
      if (i > 0)
        self->steps[i].chooses_opening = qp_grade_chooses_opening (
          qp_dossier_get_position (self, i - 1), qp_dossier_get_position (self, i));
    }
  return g_steal_pointer (&self);
}

void
qp_dossier_free (QpDossier *self)
{
  for (guint i = 0; i < self->n_steps; i++)
    for (int k = 0; k < QP_LOOKOUTS_PER_STEP; k++)
      g_clear_pointer (&self->steps[i].lookouts[k].history, qp_position_history_free);
  g_free (self->steps);
  g_free (self);
}

QpOwnedPosition
qp_dossier_get_position (const QpDossier *self, guint index)
{
  return self->steps[index].lookouts[QP_LOOKOUT_AFTER].history->end;
}

QpMove
qp_dossier_get_move (const QpDossier *self, guint index)
{
  return qp_record_get_step (self->line, index)->move;
}

static gboolean
is_graded (const QpDossier *self, guint index)
{
  const QpStep *made = qp_record_get_step (self->line, index);
  const QpLookout *before = &self->steps[index - (index > 0)].lookouts[QP_LOOKOUT_AFTER];

  return made->move != QP_MOVE_NONE && made->declaration == QP_MOVE_NONE
         && made->side == before->opinion.turn && before->opinion.best.length > 0
         && qp_game_get_prompt (before->history->end.game, before->history->end.position) == NULL;
}

gboolean
qp_dossier_step_has_seen_better (const QpDossierStep *step)
{
  return step->lookouts[QP_LOOKOUT_INSTEAD].history != NULL
         && step->better == step[-1].outlook.best.line[0];
}

/* Where the better move has had a look of its own, that must show a loss too. An engine errs as
 * much there as anywhere, so the lesser of the two would hide many a costly move, and it takes
 * their mean, until it has had the last look. */
double
qp_dossier_get_loss (const QpDossier *self, guint index)
{
  const QpDossierStep *step = &self->steps[index];
  const QpOpinion *before = &self->steps[index - (index > 0)].outlook;
  double loss, confirmed;

  if (!is_graded (self, index))
    return -1;

  loss = qp_grade_get_loss (before, qp_dossier_get_move (self, index), &step->outlook);
  if (step->chooses_opening)
    return MIN (loss, QP_LEAST_LOSS);
  if (loss == 0 || !qp_dossier_step_has_seen_better (step) || before->best.mate > 0)
    return loss;
  confirmed =
    qp_opinion_get_fall (&step->lookouts[QP_LOOKOUT_INSTEAD].opinion, &step->outlook, before->turn);
  if (confirmed > 0 && step->lookouts[QP_LOOKOUT_INSTEAD].effort < QP_LAST_LOOK)
    confirmed = (confirmed + loss) / 2;
  return CLAMP (confirmed, QP_LEAST_LOSS, loss);
}

/* A fault that is plain at a glance is likelier to be punished than one that takes a long search to
 * show. But the longest looks must find a fault. What they find is lessened by one grade at most,
 * and what they prove is not lessened. */
double
qp_dossier_get_blame (const QpDossier *self, guint index)
{
  const QpDossierStep *step = &self->steps[index];
  double loss = qp_dossier_get_loss (self, index), mean = (loss + step->glance) / 2, discount;

  if (qp_grade_from_loss (loss) < QP_GRADE_INACCURACY || !step[-1].outlook.best.has_score)
    return loss;
  if (qp_grade_is_proven (&step[-1].outlook, &step->outlook))
    return MAX (loss, mean);
  discount = qp_grade_get_discount (qp_dossier_get_position (self, index - 1), &step[-1].outlook,
                                    qp_dossier_get_move (self, index), &step->outlook);
  return MAX (mean * (1 - discount), loss * LEAST_BLAME);
}

gboolean
qp_dossier_was_followed (const QpDossier *self, guint index)
{
  const QpOpinion *before = &self->steps[index - 1].lookouts[QP_LOOKOUT_AFTER].opinion;

  return is_graded (self, index) && qp_dossier_get_move (self, index) == before->best.line[0]
         && !before->counted;
}

/* Whether what is @after a move is clearly better than was thought possible @before it. */
static gboolean
is_surprise (const QpOpinion *before, const QpOpinion *after)
{
  return !before->counted && qp_opinion_falls_clearly (after, before, before->turn);
}

gboolean
qp_dossier_was_surprise (const QpDossier *self, guint index)
{
  return is_graded (self, index)
         && is_surprise (&self->steps[index - 1].lookouts[QP_LOOKOUT_AFTER].opinion,
                         &self->steps[index].outlook);
}

/* In how many moves a move from @before has won by force, to judge by what is @after it; or 0. */
static int
count_proven_win (const QpOpinion *before, const QpOpinion *after)
{
  return after->turn != before->turn && after->best.mate < 0 ? 1 - after->best.mate : 0;
}

/* Makes the @move, and what is expected @after it, the best line of @self. */
static void
adopt_move (QpOpinion *self, QpMove move, const QpOpinion *after)
{
  QpCandidate *best = &self->best;

  qp_candidate_join (best, move, &after->best);
  best->mate = count_proven_win (self, after);
  best->exact = FALSE;
}

/* Gives the outlook of @step the values of @next, which is after its best move and from @source. */
static void
inherit_values (QpDossierStep *step, const QpOpinion *next, QpLookout *source)
{
  QpOpinion *outlook = &step->outlook;

  step->source = source;
  outlook->best.winrate = qp_opinion_get_winrate (next, outlook->turn);
  outlook->best.draw = next->best.draw;
  outlook->best.score = (gint16) (next->best.score * (next->turn == outlook->turn ? 1 : -1));
}

static void
rely_on (QpDossierStep *step, QpLookout *source)
{
  step->source = source;
  step->outlook = source->opinion;
}

static gboolean
is_banned (const QpLookout *lookout, QpMove move)
{
  for (int i = 0; i < lookout->n_banned; i++)
    if (lookout->banned[i] == move)
      return TRUE;
  return FALSE;
}

/* Amends the outlook before the move @index by what came of it. A trap is so laid at the door of
 * the last move that could have kept out of it, however deep it was; and a stroke that the player
 * saw and the engine did not, at that of the move that allowed it. */
static void
use_hindsight (QpDossier *self, guint index)
{
  QpDossierStep *step = &self->steps[index], *before = step - 1;
  QpLookout *other = &step->lookouts[QP_LOOKOUT_OTHER];
  gboolean overruled = is_banned (other, before->outlook.best.line[0]);

  if (before->outlook.best.mate != 0)
    return;

  if (overruled && !step->inescapable
      && qp_opinion_get_fall (&other->opinion, &step->outlook, before->outlook.turn) > 0)
    rely_on (before, other);
  else if (qp_dossier_was_surprise (self, index) || overruled
           || (is_graded (self, index) && count_proven_win (&before->outlook, &step->outlook) > 0))
    {
      adopt_move (&before->outlook, qp_dossier_get_move (self, index), &step->outlook);
      inherit_values (before, &step->outlook, step->source);
    }
  else if (qp_dossier_was_followed (self, index))
    inherit_values (before, &step->outlook, step->source);
}

/* A stroke that neither player saw may show only in the look after it. The move before allowed it.
 */
static void
credit_better_move (QpDossierStep *step)
{
  QpDossierStep *before = step - 1;
  QpLookout *instead = &step->lookouts[QP_LOOKOUT_INSTEAD];

  if (before->outlook.best.mate != 0 || !qp_dossier_step_has_seen_better (step)
      || !is_surprise (&before->outlook, &instead->opinion))
    return;
  adopt_move (&before->outlook, step->better, &instead->opinion);
  inherit_values (before, &instead->opinion, instead);
}

void
qp_dossier_weigh (QpDossier *self)
{
  for (guint i = 0; i < self->n_steps; i++)
    rely_on (&self->steps[i], &self->steps[i].lookouts[QP_LOOKOUT_AFTER]);
  for (guint i = self->n_steps - 1; i > 0; i--)
    {
      use_hindsight (self, i);
      credit_better_move (&self->steps[i]);
    }
  for (guint i = 1; i < self->n_steps && !self->weighed; i++)
    self->steps[i].glance = qp_dossier_get_loss (self, i);
  self->weighed = TRUE;
}
