#include "qp-computer.h"
#include "qp-reviewer-private.h"

#include <glib/gi18n.h>

enum
{
  FIRST_PASS_MS = 5500,
  LEAST_TIME_MS = 40,
  MOST_TIME_MS = 250,
  OUTSIDE_TIME_MS = 400,
  MAX_WORKERS = 8,
  MEMORY_MB = 16,
  RUN_LENGTH = 6, /* positions in a row for one worker, which learns from each for the next */
  N_SUSPECTS = 10,
  SECOND_LOOK = 4, /* times as long */
};

QpReviewer *
qp_reviewer_new (const QpRecord *record, QpPlayer *analyst, const QpLimits *limits, GError **error)
{
  guint length = qp_record_get_length (record);
  guint n_workers =
    analyst != NULL
      ? 1
      : MIN (limits->threads > 0 ? (guint) limits->threads : g_get_num_processors (), MAX_WORKERS);
  QpReviewer *self;

  if (qp_record_get_step (record, length - 1)->number == 0 || length > QP_REVIEW_MAX_STEPS)
    {
      qp_set_error (error, QP_ERROR_LIMIT, _ ("A review needs a game of 1 to %d moves"),
                    QP_REVIEW_MAX_STEPS - 1);
      return NULL;
    }

  self = g_new0 (QpReviewer, 1);
  g_mutex_init (&self->lock);
  self->line = qp_record_copy_line (record, 0);
  self->n_stations = length;
  self->stations = g_new0 (QpStation, length);
  for (guint i = 0; i < length; i++)
    self->stations[i].original = qp_record_get_step (record, i)->node;
  self->analysts = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < n_workers; i++)
    g_ptr_array_add (self->analysts, analyst != NULL
                                       ? g_object_ref (analyst)
                                       : qp_computer_new_analyst (qp_record_get_game (record)));

  self->limits = (QpLimits){
    .time_ms = limits->time_ms, .nodes = limits->nodes, .seed = 1, .memory_mb = MEMORY_MB
  };
  if (limits->time_ms == 0)
    self->limits.time_ms = analyst != NULL ? OUTSIDE_TIME_MS
                                           : (int) CLAMP (FIRST_PASS_MS * n_workers / length,
                                                          LEAST_TIME_MS, MOST_TIME_MS);
  return self;
}

void
qp_reviewer_free (gpointer data)
{
  QpReviewer *self = data;

  for (guint i = 0; i < self->n_stations; i++)
    g_clear_pointer (&self->stations[i].history, qp_position_history_free);
  g_free (self->stations);
  g_ptr_array_unref (self->analysts);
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

double
qp_reviewer_get_loss (const QpReviewer *self, guint step)
{
  const QpStep *made = qp_record_get_step (self->line, step);
  const QpStation *before = &self->stations[step - (step > 0)];
  QpOwnedPosition held = before->history->end;

  if (made->move == QP_MOVE_NONE || made->declaration != QP_MOVE_NONE
      || made->side != before->opinion.turn || before->opinion.best.length == 0
      || qp_game_get_prompt (held.game, held.position) != NULL)
    return -1;
  return qp_grade_get_loss (&before->opinion, made->move, &self->stations[step].opinion);
}

typedef struct
{
  QpReviewer *reviewer;
  QpPlayer *analyst;
  guint next;
  guint end;
} Worker;

/* Notes how the last position went, and returns the next, or NULL. */
static QpStation *
claim (Worker *worker, gboolean did_one, GError *error)
{
  QpReviewer *self = worker->reviewer;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->progress += did_one * self->stride;
  if (self->error == NULL)
    self->error = g_steal_pointer (&error);
  g_clear_error (&error);

  for (; self->error == NULL; worker->next++)
    {
      if (worker->next == worker->end)
        {
          worker->next = self->next;
          worker->end = self->next += RUN_LENGTH;
        }
      if (worker->next >= self->n_stations)
        break;
      if (self->stations[worker->next].due)
        return &self->stations[worker->next++];
    }
  return NULL;
}

static gpointer
work (gpointer data)
{
  Worker *worker = data;
  GError *error = NULL;

  for (QpStation *station = claim (worker, FALSE, NULL); station != NULL;
       station = claim (worker, TRUE, g_steal_pointer (&error)))
    qp_opinion_form (&station->opinion, worker->analyst, station->history, worker->reviewer->limits,
                     worker->reviewer->cancellable, &error);
  return NULL;
}

static void
run_pass (QpReviewer *self, double share)
{
  Worker workers[MAX_WORKERS];
  GThread *threads[MAX_WORKERS];
  guint n_workers = self->analysts->len, n_due = 0;

  for (guint i = 0; i < self->n_stations; i++)
    n_due += (guint) self->stations[i].due;
  self->next = 0;
  self->stride = share / MAX (n_due, 1);
  for (guint i = 0; i < n_workers; i++)
    {
      workers[i] = (Worker){ self, g_ptr_array_index (self->analysts, i) };
      threads[i] = g_thread_new ("review", work, &workers[i]);
    }
  for (guint i = 0; i < n_workers; i++)
    g_thread_join (threads[i]);
}

static void
choose_suspects (QpReviewer *self)
{
  g_autofree double *losses = g_new0 (double, self->n_stations);

  for (guint i = 0; i < self->n_stations; i++)
    {
      losses[i] = qp_reviewer_get_loss (self, i);
      self->stations[i].due = FALSE;
    }
  for (guint n = 0; n < MIN (N_SUSPECTS, 3 + self->n_stations / 25); n++)
    {
      guint worst = 0;

      for (guint i = 1; i < self->n_stations; i++)
        worst = losses[i] > losses[worst] ? i : worst;
      if (qp_grade_from_loss (losses[worst]) < QP_GRADE_INACCURACY)
        return;
      self->stations[worst - 1].due = self->stations[worst].due = TRUE;
      losses[worst] = -1;
    }
}

/* Where the engine's own move was played, what came of it is the better opinion. A trap is so laid
 * at the door of the move that fell into it, however deep it was. */
static void
use_hindsight (QpReviewer *self)
{
  for (guint i = self->n_stations - 1; i > 0; i--)
    {
      QpOpinion *before = &self->stations[i - 1].opinion, *after = &self->stations[i].opinion;

      if (qp_reviewer_get_loss (self, i) != 0 || before->best.mate != 0 || before->counted)
        continue;
      before->best.winrate = qp_opinion_get_winrate (after, before->turn);
    }
}

gboolean
qp_reviewer_run (QpReviewer *self, GCancellable *cancellable, GError **error)
{
  gboolean outside = qp_player_get_name (g_ptr_array_index (self->analysts, 0)) != NULL;

  self->cancellable = cancellable;
  for (guint i = 0; i < self->n_stations; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      self->stations[i].history = qp_position_history_new (self->line, i, outside);
      self->stations[i].due = TRUE;
    }
  run_pass (self, 0.65);

  if (self->error == NULL)
    {
      choose_suspects (self);
      self->limits.time_ms = MIN (self->limits.time_ms, G_MAXINT / SECOND_LOOK) * SECOND_LOOK;
      self->limits.nodes *= SECOND_LOOK;
      run_pass (self, 0.35);
    }
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  use_hindsight (self);
  return TRUE;
}
