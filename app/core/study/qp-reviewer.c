#include "qp-reviewer.h"

#include "qp-computer.h"
#include "qp-inquiry.h"

#include <glib/gi18n.h>

enum
{
  FIRST_PASS_MS = 8000, /* of one core, at the speed that the engine's `bench_nodes` stand for */
  LEAST_TIME_MS = 30,
  MOST_TIME_MS = 240,
  OUTSIDE_TIME_MS = 400,
  THOROUGH = 6, /* times as long */
  MAX_THREADS = 8,
  MEMORY_MB = 16,
  RUN_LENGTH = 6, /* positions in a row for one new engine, which learns from each for the next */
};

#define FIRST_PASS 0.3 /* of the progress */
#define LATER_PASS 0.3 /* of what is left */

/* A step of the line. */
typedef struct
{
  QpNode *original; /* in the record that was copied; only to be compared until it is found again */
  char *remark;     /* or NULL */
} Step;

struct QpReviewer
{
  QpRecord *line;
  guint n_steps;
  Step *steps;
  QpDossier *dossier; /* once it runs */
  QpPlayer *analyst;  /* or NULL */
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

/* A game that is not counted keeps half of its time for the longest looks. */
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
    limits.nodes = game->ai->bench_nodes * time_ms / (game->scoring != NULL ? 1000 : 2000);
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

  g_clear_pointer (&self->dossier, qp_dossier_free);
  for (guint i = 0; i < self->n_steps; i++)
    g_free (self->steps[i].remark);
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

static void
look (QpReviewer *self, QpLookout *lookout, QpPlayer *analyst)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GError) error = NULL;
  QpLimits limits = self->limits;

  if (!lookout->due || self->error != NULL)
    return;

  g_mutex_unlock (&self->lock);
  limits.time_ms = MIN (limits.time_ms, G_MAXINT / lookout->effort) * lookout->effort;
  limits.nodes *= (guint) lookout->effort;
  limits.banned = lookout->banned;
  limits.n_banned = lookout->n_banned;
  lookout->due = FALSE;
  qp_opinion_form (&lookout->opinion, analyst, lookout->history, limits, self->cancellable, &error);

  g_mutex_lock (&self->lock);
  self->progress += self->stride;
  if (self->show_progress != NULL)
    self->show_progress (self->progress);
  if (self->error == NULL)
    self->error = g_steal_pointer (&error);
}

static void
look_at_run (gpointer first_step, gpointer data)
{
  QpReviewer *self = data;
  guint first = (guint) ((Step *) first_step - self->steps);
  g_autoptr (QpPlayer) analyst = self->analyst != NULL
                                   ? g_object_ref (self->analyst)
                                   : qp_computer_new_analyst (qp_record_get_game (self->line));

  for (guint i = first; i < MIN (first + RUN_LENGTH, self->n_steps); i++)
    for (int k = 0; k < QP_LOOKOUTS_PER_STEP; k++)
      look (self, &self->dossier->steps[i].lookouts[k], analyst);
}

/* Looks at all that is due, which brings the progress to @progress. Returns whether that went well.
 */
static gboolean
run_pass (QpReviewer *self, double progress)
{
  GThreadPool *pool = g_thread_pool_new (look_at_run, self, self->n_threads, FALSE, NULL);
  int n_due = 0;

  for (guint i = 0; i < self->n_steps; i++)
    for (int k = 0; k < QP_LOOKOUTS_PER_STEP; k++)
      n_due += self->dossier->steps[i].lookouts[k].due;
  self->stride = (progress - qp_reviewer_get_progress (self)) / MAX (n_due, 1);
  for (guint i = 0; i < self->n_steps; i += RUN_LENGTH)
    g_thread_pool_push (pool, &self->steps[i], NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
  return self->error == NULL;
}

static QpVerdict
conclude (QpReviewer *self, guint index)
{
  Step *step = &self->steps[index];
  const QpOpinion *opinion = &self->dossier->steps[index].outlook;
  QpVerdict verdict = qp_verdict_from_opinion (opinion);
  double loss = qp_dossier_get_blame (self->dossier, index);

  /* As it will be read back. */
  loss = loss < 0 ? -1 : (int) (loss * 1000 + 1e-6) / 1000.0;
  verdict.loss = MIN (loss, 1);
  verdict.points = MAX (loss, 0) * QP_POINTS_PER_WIN;
  if (qp_grade_from_loss (loss) >= QP_GRADE_INACCURACY)
    {
      const QpOpinion *before = &self->dossier->steps[index - 1].outlook;
      QpOwnedPosition end = qp_dossier_get_position (self->dossier, index - 1);
      g_autofree char *better =
        qp_game_label_move (end.game, end.position, before->best.line[0], NULL);
      g_autofree char *reason =
        qp_grade_explain (end.game, end.position, before,
                          qp_record_get_step (self->line, index)->move, opinion, loss);
      g_autofree char *advice = g_strdup_printf (_ ("%s Better is %s."), reason, better);
      const QpChoice *turn =
        qp_verdict_find_turn (qp_verdict_from_opinion (before), verdict, before->turn);

      step->remark = turn != NULL
                       ? g_strdup_printf (C_ ("two sentences", "%s %s"), advice, _ (turn->label))
                       : g_steal_pointer (&advice);
    }
  return verdict;
}

gboolean
qp_reviewer_run (QpReviewer *self, GCancellable *cancellable, GError **error)
{
  double progress = FIRST_PASS;
  GArray *verdicts;

  self->cancellable = cancellable;
  self->dossier =
    qp_dossier_new (self->line, self->n_steps, self->analyst != NULL, cancellable, error);
  if (self->dossier == NULL)
    return FALSE;

  while (run_pass (self, progress) && qp_inquiry_go_on (self->dossier))
    progress += (1 - progress) * LATER_PASS;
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
      guint index = g_array_index (review->mistakes, guint, i);

      qp_verdict_write_better (&self->dossier->steps[index - 1].outlook.best,
                               qp_dossier_get_position (self->dossier, index - 1),
                               self->steps[index].original, history);
    }
  qp_edit_history_end (history, qp_record_get_current (record)->node);
  return TRUE;
}
