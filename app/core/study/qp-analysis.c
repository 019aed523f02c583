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

/* Nothing holds the analysis. It cancels its work before it goes. */
static void
on_progress (const QpReport *report, gpointer self)
{
  QP_ANALYSIS (self)->report = *report;
  g_signal_emit_by_name (self, "changed");
}

static void
stop (QpAnalysis *self)
{
  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
}

static void
on_finished (GObject *analyst, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  const QpReport *report = qp_player_think_finish (result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  stop (self);
  if (report != NULL)
    on_progress (report, self);
  else if (!g_error_matches (error, QP_ERROR, QP_ERROR_GAME_OVER))
    g_signal_emit_by_name (self, "failed", error->message);
  else
    g_signal_emit_by_name (self, "changed");
}

static void
start (QpAnalysis *self)
{
  const QpRecord *record = qp_match_get_record (self->match);
  const QpGame *game = qp_record_get_game (record);
  QpLimits limits = { QP_MAX_LEVEL, TIME_MS, qp_get_spare_threads (),
                      .lines = game->conventions->n_lines };

  stop (self);
  if (self->awake
      && game->rules->get_outcome (qp_record_get_position (record)).phase != QP_PHASE_OVER)
    qp_player_think_async (
      self->analyst, qp_player_prepare (self->analyst, record, qp_record_get_cursor (record)),
      &limits, self->work = g_cancellable_new (), on_progress, on_finished, self);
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
