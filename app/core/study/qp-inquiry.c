#include "qp-inquiry.h"

#include <math.h>

enum
{
  SECOND_LOOK = 4,
  UNSURE_LOOK = 8,
  LAST_LOOK = 16,
  UNSURE_POINTS = 5,
};

/* A careful player's moves lose less than this on average, when none counts for more than a slip.
 */
#define CAREFUL_POINTS 1.1
#define SLIP_POINTS 3

enum
{
  OTHER,   /* the position before the move, with that move banned, and any that did no better */
  AFTER,   /* the move */
  INSTEAD, /* after the better move */
};

typedef struct
{
  QpLookout
    lookouts[QP_LOOKOUTS_PER_STEP]; /* all but AFTER have no history until they are needed */
  QpMove better;                    /* that INSTEAD is of */
  gboolean chooses_opening;
  gboolean inescapable; /* the search for a better move is given up */
  QpOpinion outlook;
  QpLookout *source; /* of the outlook's values */
} Step;

struct QpInquiry
{
  const QpRecord *line;
  gboolean outside;
  guint n_steps;
  Step *steps;
};

static void
begin_lookout (QpLookout *lookout, QpPositionHistory *history, int effort)
{
  g_clear_pointer (&lookout->history, qp_position_history_free);
  lookout->history = history;
  lookout->effort = effort;
  lookout->due = TRUE;
}

QpInquiry *
qp_inquiry_new (const QpRecord *line, guint n_steps, gboolean outside, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (QpInquiry) self = g_new (QpInquiry, 1);

  *self = (QpInquiry){ line, outside, n_steps, g_new0 (Step, n_steps) };
  for (guint i = 0; i < n_steps; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      begin_lookout (&self->steps[i].lookouts[AFTER], qp_position_history_new (line, i, outside),
                     1);
      self->steps[i].chooses_opening =
        i > 0
        && qp_grade_chooses_opening (qp_inquiry_get_position (self, i - 1),
                                     qp_inquiry_get_position (self, i));
    }
  return g_steal_pointer (&self);
}

void
qp_inquiry_free (QpInquiry *self)
{
  for (guint i = 0; i < self->n_steps; i++)
    for (int k = 0; k < QP_LOOKOUTS_PER_STEP; k++)
      g_clear_pointer (&self->steps[i].lookouts[k].history, qp_position_history_free);
  g_free (self->steps);
  g_free (self);
}

QpLookout *
qp_inquiry_get_lookouts (QpInquiry *self, guint index)
{
  return self->steps[index].lookouts;
}

QpOwnedPosition
qp_inquiry_get_position (const QpInquiry *self, guint index)
{
  return self->steps[index].lookouts[AFTER].history->end;
}

const QpOpinion *
qp_inquiry_get_outlook (const QpInquiry *self, guint index)
{
  return &self->steps[index].outlook;
}

static QpMove
get_move (const QpInquiry *self, guint index)
{
  return qp_record_get_step (self->line, index)->move;
}

static gboolean
is_graded (const QpInquiry *self, guint index)
{
  const QpStep *made = qp_record_get_step (self->line, index);
  const QpLookout *before = &self->steps[index - (index > 0)].lookouts[AFTER];

  return made->move != QP_MOVE_NONE && made->declaration == QP_MOVE_NONE
         && made->side == before->opinion.turn && before->opinion.best.length > 0
         && qp_game_get_prompt (before->history->end.game, before->history->end.position) == NULL;
}

static gboolean
has_seen_better_move (const Step *step)
{
  return step->lookouts[INSTEAD].history != NULL && step->better == step[-1].outlook.best.line[0];
}

/* Where the better move has had a look of its own, that must show a loss too. An engine errs as
 * much there as anywhere, so the lesser of the two would hide many a costly move, and it takes
 * their mean, until it has had the last look. */
double
qp_inquiry_get_loss (const QpInquiry *self, guint index)
{
  const Step *step = &self->steps[index];
  const QpOpinion *before = &self->steps[index - (index > 0)].outlook;
  double loss, confirmed;

  if (!is_graded (self, index))
    return -1;

  loss = qp_grade_get_loss (before, get_move (self, index), &step->outlook);
  if (step->chooses_opening)
    return MIN (loss, QP_LEAST_LOSS);
  if (loss == 0 || !has_seen_better_move (step) || before->best.mate > 0)
    return loss;
  confirmed = qp_opinion_get_fall (&step->lookouts[INSTEAD].opinion, &step->outlook, before->turn);
  if (confirmed > 0 && step->lookouts[INSTEAD].effort < LAST_LOOK)
    confirmed = (confirmed + loss) / 2;
  return CLAMP (confirmed, QP_LEAST_LOSS, loss);
}

static QpGrade
get_grade (const QpInquiry *self, guint index)
{
  return qp_grade_from_loss (qp_inquiry_get_loss (self, index));
}

/* Whether the move was the engine's own, in a game where what came of it is the better opinion. */
static gboolean
was_followed (const QpInquiry *self, guint index)
{
  const QpOpinion *before = &self->steps[index - 1].lookouts[AFTER].opinion;

  return is_graded (self, index) && get_move (self, index) == before->best.line[0]
         && before->best.mate == 0 && !before->counted;
}

/* Whether the move has turned out clearly better than the engine thought that any could. */
static gboolean
was_surprise (const QpInquiry *self, guint index)
{
  const QpOpinion *before = &self->steps[index - 1].lookouts[AFTER].opinion;

  return is_graded (self, index) && !before->counted
         && qp_grade_from_loss (
              qp_opinion_get_fall (&self->steps[index].outlook, before, before->turn))
              >= QP_GRADE_INACCURACY;
}

static gboolean
was_proven_win (const QpInquiry *self, guint index)
{
  const QpOpinion *after = &self->steps[index].outlook;

  return is_graded (self, index) && after->best.mate < 0
         && after->turn != qp_record_get_step (self->line, index)->side;
}

/* Makes the @move, and what is expected @after it, the best line of @self. */
static void
adopt_move (QpOpinion *self, QpMove move, const QpOpinion *after)
{
  QpCandidate *best = &self->best;

  qp_candidate_join (best, move, &after->best);
  best->mate = after->turn != self->turn && after->best.mate < 0 ? 1 - after->best.mate : 0;
  best->exact = FALSE;
}

/* Gives the outlook of @step the values of the next one's. */
static void
inherit_values (Step *step)
{
  const QpOpinion *next = &step[1].outlook;
  QpOpinion *outlook = &step->outlook;

  step->source = step[1].source;
  outlook->best.winrate = qp_opinion_get_winrate (next, outlook->turn);
  outlook->best.draw = next->best.draw;
  outlook->best.score = (gint16) (next->best.score * (next->turn == outlook->turn ? 1 : -1));
}

static void
rely_on (Step *step, QpLookout *source)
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
use_hindsight (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index], *before = step - 1;
  QpLookout *other = &step->lookouts[OTHER];
  gboolean overruled = is_banned (other, before->outlook.best.line[0]);

  if (before->outlook.best.mate != 0)
    return;

  if (overruled && !step->inescapable
      && qp_opinion_get_fall (&other->opinion, &step->outlook, before->outlook.turn) > 0)
    rely_on (before, other);
  else if (was_surprise (self, index) || was_proven_win (self, index) || overruled)
    {
      adopt_move (&before->outlook, get_move (self, index), &step->outlook);
      inherit_values (before);
    }
  else if (was_followed (self, index))
    inherit_values (before);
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
  if (lookout->effort == LAST_LOOK || lookout->opinion.best.mate != 0)
    return FALSE;
  lookout->effort = LAST_LOOK;
  return lookout->due = TRUE;
}

/* An engine that is unsure of a position may be missing a loss there. */
static gboolean
suspect_move (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index];
  double loss = qp_inquiry_get_loss (self, index);
  double doubt = MAX (step[-1].outlook.best.doubt, step->outlook.best.doubt);

  return loss > 0
         && qp_grade_from_loss (loss + (doubt > UNSURE_POINTS) * doubt / 4 / QP_POINTS_PER_WIN)
              >= QP_GRADE_INACCURACY
         && (ask_for_second_look (step[-1].source) | ask_for_second_look (step->source));
}

/* No move saves a game that is proven lost, so the look after it has missed the win. */
static gboolean
seek_known_win (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index];

  return !self->outside && step[-1].lookouts[AFTER].opinion.best.mate < 0
         && was_surprise (self, index)
         && (ask_for_second_look (step->source)
             || (!step->source->due && ask_for_last_look (step->source)));
}

/* Has the position before the move @index looked at without @move too, if that leaves any. */
static gboolean
ban_move (QpInquiry *self, guint index, QpMove move)
{
  QpOwnedPosition before = qp_inquiry_get_position (self, index - 1);
  QpLookout *other = &self->steps[index].lookouts[OTHER];
  g_autofree QpMove *moves = g_new (QpMove, QP_MAX_MOVES);

  if (other->n_banned == QP_LOOKOUT_MAX_BANS
      || before.game->rules->list_moves (before.position, moves) <= other->n_banned + 1)
    return FALSE;

  other->banned[other->n_banned++] = move;
  begin_lookout (other, qp_position_history_new (self->line, index - 1, FALSE), SECOND_LOOK);
  return TRUE;
}

/* The engine's own move has turned out worse than it thought, so another may have been better. */
static gboolean
seek_other_move (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index];
  const QpOpinion *before = &step[-1].lookouts[AFTER].opinion;

  if (self->outside || step->lookouts[OTHER].history != NULL || !was_followed (self, index)
      || qp_grade_from_loss (qp_opinion_get_fall (before, &step->outlook, before->turn))
           < QP_GRADE_INACCURACY)
    return FALSE;

  if (step->source->effort == 1 || step->source->due)
    return ask_for_second_look (step->source);
  return ban_move (self, index, get_move (self, index));
}

static gboolean
try_better_move (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index];
  QpPositionHistory *history;

  if (get_grade (self, index) < QP_GRADE_INACCURACY || has_seen_better_move (step))
    return FALSE;

  step->better = step[-1].outlook.best.line[0];
  history = qp_position_history_new (self->line, index - 1, TRUE);
  qp_game_play (history->end.game, history->end.position, step->better, NULL);
  g_array_append_val (history->moves, step->better);
  begin_lookout (&step->lookouts[INSTEAD], history, step->source->effort);
  return TRUE;
}

/* The better move has turned out worse than it seemed. Either a third is better than both, or the
 * harm was done earlier. */
static gboolean
doubt_better_move (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index];
  const QpOpinion *before = &step[-1].outlook;

  return !self->outside && !before->counted && before->best.mate == 0 && has_seen_better_move (step)
         && qp_grade_from_loss (
              qp_opinion_get_fall (before, &step->lookouts[INSTEAD].opinion, before->turn))
              >= QP_GRADE_INACCURACY
         && ask_for_last_look (step[-1].source);
}

/* Even the longest look keeps to a move that does no better than the one played. Until another is
 * found or given up, nobody is to blame for the fall. */
static gboolean
seek_third_move (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index];
  const QpOpinion *before = &step[-1].outlook;

  if (self->outside || before->counted || before->best.mate != 0 || step->chooses_opening
      || step->inescapable || !has_seen_better_move (step)
      || qp_grade_from_loss (qp_grade_get_loss (before, get_move (self, index), &step->outlook))
           < QP_GRADE_MISTAKE
      || get_grade (self, index) >= QP_GRADE_INACCURACY)
    return FALSE;

  if (ask_for_last_look (&step->lookouts[INSTEAD]))
    return TRUE;
  if (step->lookouts[OTHER].n_banned == 0)
    ban_move (self, index, get_move (self, index));
  step->inescapable = !ban_move (self, index, step->better);
  return TRUE;
}

static gboolean
plays_carefully (const QpInquiry *self, QpSide side)
{
  double surplus = 0;

  for (guint i = 1; i < self->n_steps; i++)
    if (qp_record_get_step (self->line, i)->side == side && is_graded (self, i))
      surplus +=
        fmin (qp_inquiry_get_loss (self, i) * QP_POINTS_PER_WIN, SLIP_POINTS) - CAREFUL_POINTS;
  return surplus < 0;
}

/* What a network counts as a careful player's mistake is often its own. Other players' mistakes are
 * many, and a longer look changes little of them. */
static gboolean
confirm_mistake (QpInquiry *self, guint index)
{
  Step *step = &self->steps[index];

  if (self->outside || get_grade (self, index) < QP_GRADE_MISTAKE
      || (step[-1].outlook.counted && !plays_carefully (self, step[-1].outlook.turn)))
    return FALSE;
  return ask_for_last_look (step->source)
         || (step[-1].outlook.best.mate <= 0 && ask_for_last_look (&step->lookouts[INSTEAD]));
}

/* A longer look at one move may throw doubt on the one beside it, so it always begins again. */
gboolean
qp_inquiry_go_on (QpInquiry *self)
{
  static gboolean (*const stages[]) (
    QpInquiry *, guint) = { suspect_move,      seek_known_win,  seek_other_move, try_better_move,
                            doubt_better_move, seek_third_move, confirm_mistake };
  gboolean any = FALSE;

  for (guint i = 0; i < self->n_steps; i++)
    rely_on (&self->steps[i], &self->steps[i].lookouts[AFTER]);
  for (guint i = self->n_steps - 1; i > 0; i--)
    use_hindsight (self, i);
  for (guint stage = 0; stage < G_N_ELEMENTS (stages) && !any; stage++)
    for (guint i = 1; i < self->n_steps; i++)
      any |= stages[stage](self, i);
  return any;
}
