#include "qp-analysis.h"

#include "qp-computer.h"

#define TIME_MS 120000 /* on one position, after which the machine may rest */

struct _QpAnalysis
{
  GObject parent;
  QpMatch *match;
  QpPlayer *analyst;
  gboolean awake;
  const QpNode *node; /* that the report and the work are about */
  GCancellable *work; /* or NULL */
  QpReport report;
};

G_DEFINE_FINAL_TYPE (QpAnalysis, qp_analysis, G_TYPE_OBJECT)

/* Nothing holds the analysis. It cancels its work before it goes, which is checked first. */
typedef struct
{
  QpAnalysis *analysis;
  GTask *task;
  QpReport report;
} Letter;

static void
letter_free (gpointer data)
{
  g_object_unref (((Letter *) data)->task);
  g_free (data);
}

static gboolean
deliver (gpointer data)
{
  Letter *letter = data;

  if (!g_cancellable_is_cancelled (g_task_get_cancellable (letter->task)))
    {
      letter->analysis->report = letter->report;
      g_signal_emit_by_name (letter->analysis, "changed");
    }
  return G_SOURCE_REMOVE;
}

typedef struct
{
  QpAnalysis *analysis;
  QpPositionHistory *history;
} Question;

static void
question_free (gpointer data)
{
  qp_position_history_free (((Question *) data)->history);
  g_free (data);
}

static void
post (const QpReport *report, gpointer task)
{
  const Question *question = g_task_get_task_data (task);
  g_autoptr (GSource) source = g_idle_source_new ();
  Letter *letter = g_new (Letter, 1);

  *letter = (Letter){ question->analysis, g_object_ref (task), *report };
  for (int i = 0; i < report->n_candidates; i++)
    qp_game_trim_line (question->history->end.game, question->history->end.position,
                       &letter->report.candidates[i]);
  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, deliver, letter, letter_free);
  g_source_attach (source, g_task_get_context (task));
}

static void
think_in_thread (GTask *task, gpointer analyst, gpointer data, GCancellable *cancellable)
{
  const QpPositionHistory *history = ((const Question *) data)->history;
  QpLimits limits = { QP_MAX_LEVEL, TIME_MS, qp_get_spare_threads (),
                      .lines = history->end.game->conventions->n_lines };
  GError *error = NULL;
  QpReport report;

  if (!qp_player_think (analyst, history, &limits, cancellable, post, task, &report, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  post (&report, task);
  g_task_return_boolean (task, TRUE);
}

static void
stop (QpAnalysis *self)
{
  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
}

static void
on_finished (GObject *analyst, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  QpAnalysis *self = user_data;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  stop (self); /* the last letter came before this */
  if (error != NULL && !g_error_matches (error, QP_ERROR, QP_ERROR_GAME_OVER))
    g_signal_emit_by_name (self, "failed", error->message);
  else
    g_signal_emit_by_name (self, "changed");
}

static void
start (QpAnalysis *self)
{
  const QpRecord *record = qp_match_get_record (self->match);
  g_autoptr (GTask) task = NULL;
  Question question = { self };

  stop (self);
  if (!self->awake
      || qp_record_get_game (record)->rules->get_outcome (qp_record_get_position (record)).phase
           == QP_PHASE_OVER)
    return;

  question.history = qp_position_history_new (record, qp_record_get_cursor (record),
                                              qp_player_get_name (self->analyst) != NULL);
  self->work = g_cancellable_new ();
  task = g_task_new (self->analyst, self->work, on_finished, self);
  g_task_set_task_data (task, g_memdup2 (&question, sizeof question), question_free);
  g_task_run_in_thread (task, think_in_thread);
}

static void
on_match_changed (QpAnalysis *self, QpChange change)
{
  const QpNode *node = qp_record_get_current (qp_match_get_record (self->match))->node;

  if (node == self->node && !(change & QP_CHANGE_EDITED))
    return;

  self->node = node;
  self->report.n_candidates = 0;
  start (self);
  g_signal_emit_by_name (self, "changed");
}

void
qp_analysis_set_awake (QpAnalysis *self, gboolean awake)
{
  if (awake == self->awake)
    return;

  self->awake = awake;
  start (self);
}

gboolean
qp_analysis_is_thinking (QpAnalysis *self)
{
  return self->work != NULL;
}

const QpReport *
qp_analysis_get_report (QpAnalysis *self)
{
  return self->report.n_candidates > 0 ? &self->report : NULL;
}

static void
qp_analysis_dispose (GObject *object)
{
  QpAnalysis *self = QP_ANALYSIS (object);

  stop (self);
  g_clear_object (&self->match);
  g_clear_pointer (&self->analyst, qp_player_dismiss);
  G_OBJECT_CLASS (qp_analysis_parent_class)->dispose (object);
}

static void
qp_analysis_class_init (QpAnalysisClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_analysis_dispose;
  g_signal_new ("changed", QP_TYPE_ANALYSIS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("failed", QP_TYPE_ANALYSIS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
qp_analysis_init (QpAnalysis *self)
{
}

QpAnalysis *
qp_analysis_new (QpMatch *match, QpPlayer *analyst)
{
  QpAnalysis *self = g_object_new (QP_TYPE_ANALYSIS, NULL);

  self->match = g_object_ref (match);
  self->analyst = g_object_ref (analyst);
  self->node = qp_record_get_current (qp_match_get_record (match))->node;
  g_signal_connect_object (match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
