#include "qp-reviewer.h"

#include "qp-computer.h"

#include <glib/gi18n.h>

enum
{
  FIRST_PASS_MS = 8000, /* of one core, at the speed that the engine's `bench_nodes` stand for */
  LEAST_TIME_MS = 30,
  MOST_TIME_MS = 120,
  OUTSIDE_TIME_MS = 400,
  THOROUGH = 6, /* times as long */
  SECOND_LOOK = 4,
  UNSURE_LOOK = 8,
  UNSURE_POINTS = 5,
  MAX_THREADS = 8,
  MEMORY_MB = 16,
  RUN_LENGTH = 6, /* positions in a row for one new engine, which learns from each for the next */
};

typedef struct
{
  QpPositionHistory *history;
  QpOpinion opinion;
  int effort; /* of the last look or, if it is `due`, of the next: in first looks */
  gboolean due;
} Spot;

/* A step of the line. */
typedef struct
{
  QpNode *original; /* in the record that was copied; only to be compared until it is found again */
  Spot after;
  Spot instead; /* after the better move, if it was looked at */
  char *remark; /* or NULL */
} Step;

struct QpReviewer
{
  QpRecord *line;
  guint n_steps;
  Step *steps;
  QpPlayer *analyst; /* or NULL */
  QpLimits limits;
  int n_threads;
  void (*show_progress) (double share);
  QpReview *review;
  GCancellable *cancellable;
  double stride; /* what one position adds to the progress */

  GMutex lock; /* for the rest */
  double progress;
  GError *error;
};

static QpLimits
choose_limits (const QpGame *game, guint n_steps, gboolean outside, const QpReviewOptions *options)
{
  QpLimits limits = {
    .time_ms = options->time_ms, .nodes = options->nodes, .seed = 1, .memory_mb = MEMORY_MB
  };
  guint time_ms =
    (outside ? OUTSIDE_TIME_MS : CLAMP (FIRST_PASS_MS / n_steps, LEAST_TIME_MS, MOST_TIME_MS))
    * (options->thorough ? THOROUGH : 1);

  if (limits.time_ms == 0 && limits.nodes == 0 && !outside)
    limits.nodes = game->ai->bench_nodes * time_ms / 1000;
  if (limits.time_ms == 0 && limits.nodes == 0)
    limits.time_ms = (int) time_ms;
  return limits;
}

QpReviewer *
qp_reviewer_new (const QpRecord *record, QpPlayer *analyst, const QpReviewOptions *options,
                 GError **error)
{
  guint length =
    options->to_cursor ? qp_record_get_cursor (record) + 1 : qp_record_get_length (record);
  int n_threads = options->threads > 0 ? options->threads : (int) g_get_num_processors ();
  QpReviewer *self;

  if (qp_record_get_step (record, length - 1)->number == 0 || length > QP_REVIEW_MAX_STEPS)
    {
      qp_set_error (error, QP_ERROR_LIMIT, _ ("A review needs a game of 1 to %d moves"),
                    QP_REVIEW_MAX_STEPS - 1);
      return NULL;
    }

  self = g_new0 (QpReviewer, 1);
  g_mutex_init (&self->lock);
  g_set_object (&self->analyst, analyst);
  self->line = qp_record_copy_line (record, 0);
  self->n_steps = length;
  self->steps = g_new0 (Step, length);
  for (guint i = 0; i < length; i++)
    self->steps[i].original = qp_record_get_step (record, i)->node;
  self->n_threads = analyst != NULL ? 1 : MIN (n_threads, MAX_THREADS);
  self->show_progress = options->show_progress;
  self->limits = choose_limits (qp_record_get_game (record), length, analyst != NULL, options);
  return self;
}

void
qp_reviewer_free (gpointer data)
{
  QpReviewer *self = data;

  for (Step *step = self->steps; step < self->steps + self->n_steps; step++)
    {
      g_clear_pointer (&step->after.history, qp_position_history_free);
      g_clear_pointer (&step->instead.history, qp_position_history_free);
      g_free (step->remark);
    }
  g_free (self->steps);
  g_clear_object (&self->analyst);
  g_clear_pointer (&self->review, qp_review_free);
  qp_record_free (self->line);
  g_mutex_clear (&self->lock);
  g_free (self);
}

double
qp_reviewer_get_progress (QpReviewer *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->progress;
}

const QpReview *
qp_reviewer_get_review (QpReviewer *self)
{
  return self->review;
}

/* Negative if it is not an ordinary move, made in turn. Where the better move has had a look of its
 * own, that must show a loss too. A network's count of points errs as much there as anywhere, so
 * the lesser of the two would hide many a costly move, and it takes their mean. */
static double
get_loss (const QpReviewer *self, guint index)
{
  const QpStep *made = qp_record_get_step (self->line, index);
  const Step *step = &self->steps[index];
  const Spot *before = &self->steps[index - (index > 0)].after;
  double loss, confirmed;

  if (made->move == QP_MOVE_NONE || made->declaration != QP_MOVE_NONE
      || made->side != before->opinion.turn || before->opinion.best.length == 0
      || qp_game_get_prompt (before->history->end.game, before->history->end.position) != NULL)
    return -1;

  loss = qp_grade_get_loss (&before->opinion, made->move, &step->after.opinion);
  if (step->instead.history == NULL || before->opinion.best.mate > 0)
    return loss;
  confirmed = qp_opinion_get_fall (&step->instead.opinion, &step->after.opinion, made->side);
  if (before->opinion.counted && confirmed > 0)
    confirmed = (confirmed + loss) / 2;
  return CLAMP (confirmed, 0.001, loss);
}

static void
look (QpReviewer *self, Spot *spot, QpPlayer *analyst)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GError) error = NULL;
  QpLimits limits = self->limits;

  if (!spot->due || self->error != NULL)
    return;

  g_mutex_unlock (&self->lock);
  limits.time_ms = MIN (limits.time_ms, G_MAXINT / spot->effort) * spot->effort;
  limits.nodes *= (guint) spot->effort;
  spot->due = FALSE;
  qp_opinion_form (&spot->opinion, analyst, spot->history, limits, self->cancellable, &error);

  g_mutex_lock (&self->lock);
  self->progress += self->stride;
  if (self->show_progress != NULL)
    self->show_progress (self->progress);
  if (self->error == NULL)
    self->error = g_steal_pointer (&error);
}

static void
look_at_run (gpointer first, gpointer data)
{
  QpReviewer *self = data;
  Step *end =
    self->steps + MIN ((guint) ((Step *) first - self->steps) + RUN_LENGTH, self->n_steps);
  g_autoptr (QpPlayer) analyst = self->analyst != NULL
                                   ? g_object_ref (self->analyst)
                                   : qp_computer_new_analyst (qp_record_get_game (self->line));

  for (Step *step = first; step < end; step++)
    {
      look (self, &step->after, analyst);
      look (self, &step->instead, analyst);
    }
}

/* Looks at all that is due, which brings the progress to @progress. Returns whether any was. */
static gboolean
run_pass (QpReviewer *self, double progress)
{
  GThreadPool *pool = g_thread_pool_new (look_at_run, self, self->n_threads, FALSE, NULL);
  int n_due = 0;

  for (guint i = 0; i < self->n_steps; i++)
    n_due += self->steps[i].after.due + self->steps[i].instead.due;
  self->stride = (progress - qp_reviewer_get_progress (self)) / MAX (n_due, 1);
  for (guint i = 0; i < self->n_steps; i += RUN_LENGTH)
    g_thread_pool_push (pool, &self->steps[i], NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
  return n_due > 0 && self->error == NULL;
}

static void
ask_for_second_look (Spot *spot)
{
  if (spot->effort > 1)
    return;
  spot->effort = spot->opinion.best.doubt > UNSURE_POINTS ? UNSURE_LOOK : SECOND_LOOK;
  spot->due = TRUE;
}

/* An engine that is unsure of a position may be missing a loss there. */
static void
choose_suspects (QpReviewer *self)
{
  for (guint i = 1; i < self->n_steps; i++)
    {
      Spot *before = &self->steps[i - 1].after, *after = &self->steps[i].after;
      double loss = get_loss (self, i);
      double doubt = MAX (before->opinion.best.doubt, after->opinion.best.doubt);

      if (loss > 0
          && qp_grade_from_loss (loss + (doubt > UNSURE_POINTS) * doubt / 4 / QP_POINTS_PER_WIN)
               >= QP_GRADE_INACCURACY)
        {
          ask_for_second_look (before);
          ask_for_second_look (after);
        }
    }
}

static void
choose_better_moves (QpReviewer *self)
{
  for (guint i = 1; i < self->n_steps; i++)
    if (qp_grade_from_loss (get_loss (self, i)) >= QP_GRADE_INACCURACY)
      {
        Step *step = &self->steps[i];
        QpMove better = step[-1].after.opinion.best.line[0];
        QpPositionHistory *history = qp_position_history_new (self->line, i - 1, TRUE);

        qp_game_play (history->end.game, history->end.position, better, NULL);
        g_array_append_val (history->moves, better);
        step->instead = (Spot){ history, .effort = step->after.effort, .due = TRUE };
      }
}

/* Where the engine's own move was played, what came of it is the better opinion. A trap is so laid
 * at the door of the move that fell into it, however deep it was. */
static void
use_hindsight (QpReviewer *self)
{
  for (guint i = self->n_steps - 1; i > 0; i--)
    {
      QpOpinion *before = &self->steps[i - 1].after.opinion, *after = &self->steps[i].after.opinion;

      if (get_loss (self, i) == 0 && before->best.mate == 0 && !before->counted)
        {
          before->best.winrate = qp_opinion_get_winrate (after, before->turn);
          before->best.draw = after->best.draw;
          before->best.score =
            (gint16) (after->best.score * (after->turn == before->turn ? 1 : -1));
        }
    }
}

static QpVerdict
conclude (QpReviewer *self, guint index)
{
  Step *step = &self->steps[index];
  const QpOpinion *opinion = &step->after.opinion;
  QpVerdict verdict = qp_verdict_from_opinion (opinion);
  double loss = get_loss (self, index);

  /* As it will be read back. */
  loss = loss < 0 ? -1 : (int) (loss * 1000 + 1e-6) / 1000.0;
  verdict.loss = MIN (loss, 1);
  verdict.points = MAX (loss, 0) * QP_POINTS_PER_WIN;
  if (qp_grade_from_loss (loss) >= QP_GRADE_INACCURACY)
    {
      const Spot *before = &step[-1].after;
      QpOwnedPosition end = before->history->end;
      g_autofree char *better =
        qp_game_label_move (end.game, end.position, before->opinion.best.line[0], NULL);
      g_autofree char *reason =
        qp_grade_explain (end.game, end.position, &before->opinion,
                          qp_record_get_step (self->line, index)->move, opinion, loss);
      g_autofree char *advice = g_strdup_printf (_ ("%s Better is %s."), reason, better);
      const QpChoice *turn = qp_verdict_find_turn (qp_verdict_from_opinion (&before->opinion),
                                                   verdict, before->opinion.turn);

      step->remark = turn != NULL
                       ? g_strdup_printf (C_ ("two sentences", "%s %s"), advice, _ (turn->label))
                       : g_steal_pointer (&advice);
    }
  return verdict;
}

gboolean
qp_reviewer_run (QpReviewer *self, GCancellable *cancellable, GError **error)
{
  GArray *verdicts;

  self->cancellable = cancellable;
  for (guint i = 0; i < self->n_steps; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      self->steps[i].after = (Spot){ qp_position_history_new (self->line, i, self->analyst != NULL),
                                     .effort = 1, .due = TRUE };
    }

  /* A longer look at one move may throw doubt on the one beside it. */
  for (double progress = 0.3; run_pass (self, progress); progress += (0.8 - progress) * 0.8)
    {
      use_hindsight (self);
      choose_suspects (self);
    }
  choose_better_moves (self);
  run_pass (self, 1);
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }

  g_mutex_lock (&self->lock);
  self->progress = 1;
  g_mutex_unlock (&self->lock);
  verdicts = g_array_new (FALSE, FALSE, sizeof (QpVerdict));
  for (guint i = 0; i < self->n_steps; i++)
    g_array_append_vals (verdicts, (const QpVerdict[]){ conclude (self, i) }, 1);
  self->review = qp_review_new (self->line, verdicts);
  self->steps[0].remark =
    qp_review_describe_accuracy (self->review, qp_record_get_game (self->line));
  return TRUE;
}

static gboolean
is_unchanged (const QpReviewer *self, const QpRecord *record)
{
  const QpNode *node = qp_record_get_step (record, 0)->node;

  for (guint i = 0; i < self->n_steps; i++, node = node->child)
    {
      while (node != NULL && node != self->steps[i].original)
        node = node->sibling;
      if (node == NULL
          || g_strcmp0 (qp_node_get_move (node),
                        qp_node_get_move (qp_record_get_step (self->line, i)->node))
               != 0)
        return FALSE;
    }
  return TRUE;
}

gboolean
qp_reviewer_write (QpReviewer *self, QpRecord *record, GError **error)
{
  QpEditHistory *history =
    qp_collection_get_history (qp_record_get_collection (record), qp_record_get_index (record));
  const QpReview *review = self->review;

  if (!is_unchanged (self, record))
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("The game was changed while it was being reviewed"));

  qp_edit_history_begin (history, qp_record_get_current (record)->node, NULL);
  for (guint i = 0; i < self->n_steps; i++)
    qp_verdict_write (g_array_index (review->verdicts, QpVerdict, i), self->steps[i].remark,
                      self->steps[i].original, history);
  for (guint i = 0; i < review->mistakes->len; i++)
    {
      const Step *step = &self->steps[g_array_index (review->mistakes, guint, i)];

      qp_verdict_write_better (&step[-1].after.opinion.best, step[-1].after.history->end,
                               step->original, history);
    }
  qp_edit_history_end (history, qp_record_get_current (record)->node);
  return TRUE;
}
