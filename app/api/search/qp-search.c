#include "qp-search-private.h"

#include "qp-table.h"

#include <math.h>

#define PROGRESS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define FALLBACK_TIME_MS 1000

void
qp_search_init (QpSearch *self, const QpLimits *limits, GCancellable *cancellable,
                QpProgressFunc progress, gpointer user_data)
{
  gint64 now = g_get_monotonic_time ();

  *self = (QpSearch){
    .limits = *limits,
    .random = { qp_scramble (limits->seed) },
    .cancellable = cancellable,
    .progress = progress,
    .progress_data = user_data,
    .started = now,
    .last_progress = now,
  };
  self->limits.level = CLAMP (limits->level, 1, QP_MAX_LEVEL);
  self->limits.threads = MAX (limits->threads, 1);
}

const QpLimits *
qp_search_get_limits (const QpSearch *self)
{
  return &self->limits;
}

QpRandom *
qp_search_get_random (QpSearch *self)
{
  return &self->random;
}

void
qp_search_set_default_time (QpSearch *self, int time_ms)
{
  if (self->limits.time_ms != 0)
    return;

  self->limits.time_ms = time_ms;
  self->limits.usual_ms = time_ms / 2;
}

gboolean
qp_search_has_had_enough (const QpSearch *self, double factor)
{
  int usual = self->limits.usual_ms;

  if (self->limits.clock_ms > 0)
    usual = MIN (usual > 0 ? usual : G_MAXINT, self->limits.clock_ms * 2 / 3 + 1);
  return self->limits.nodes == 0 && usual > 0 && self->report.time_ms >= usual * factor;
}

void
qp_candidate_set_score (QpCandidate *self, int score, int scale)
{
  int plies = QP_SCORE_WIN - ABS (score);

  self->mate = 0;
  self->winrate = 1 / (1 + exp (-(double) score / scale));
  if (ABS (score) > QP_SCORE_PROVEN)
    {
      self->mate = score > 0 ? (plies + 1) / 2 : -MAX (plies / 2, 1);
      self->winrate = score > 0;
    }
}

static void
update (QpSearch *self, guint64 nodes)
{
  gint64 now = g_get_monotonic_time ();
  double elapsed = (double) (now - self->started) / G_TIME_SPAN_MILLISECOND;
  int budget = self->limits.time_ms > 0 ? self->limits.time_ms : FALLBACK_TIME_MS;
  double spent =
    self->limits.nodes > 0 ? (double) nodes / (double) self->limits.nodes : elapsed / budget;

  if (self->limits.clock_ms > 0)
    spent = MAX (spent, elapsed / self->limits.clock_ms);

  self->report.nodes = nodes;
  self->report.time_ms = (int) elapsed;
  self->report.spent = MIN (spent, 1);

  if (self->progress != NULL && now - self->last_progress >= PROGRESS_INTERVAL)
    {
      self->last_progress = now;
      self->progress (&self->report, self->progress_data);
    }
}

gboolean
qp_search_is_cancelled (const QpSearch *self)
{
  return g_cancellable_is_cancelled (self->cancellable);
}

gboolean
qp_search_should_stop (QpSearch *self, guint64 nodes)
{
  update (self, nodes);
  return self->report.spent >= 1 || qp_search_is_cancelled (self);
}

double
qp_search_get_spent (const QpSearch *self)
{
  return self->report.spent;
}

void
qp_search_report (QpSearch *self, int depth, guint64 nodes, const QpCandidate *candidates,
                  int n_candidates)
{
  g_return_if_fail (n_candidates > 0);

  self->report.depth = depth;
  self->report.n_candidates = MIN (n_candidates, QP_MAX_CANDIDATES);
  memcpy (self->report.candidates, candidates,
          sizeof *candidates * (gsize) self->report.n_candidates);
  update (self, nodes);
  if (self->findings != NULL)
    self->findings (&self->report, self->progress_data);
}

void
qp_search_report_territory (QpSearch *self, const float *owners, int n_points)
{
  g_return_if_fail (n_points <= QP_MAX_POINTS);

  self->report.has_territory = TRUE;
  for (int i = 0; i < n_points; i++)
    self->report.territory[i] = (gint8) lroundf (100 * CLAMP (owners[i], -1, 1));
}
