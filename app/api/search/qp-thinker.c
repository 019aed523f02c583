#include "qp-thinker.h"

#include "qp-search-private.h"

struct QpThinker
{
  const QpAi *ai;
  QpThoughtFunc listen;
  gpointer user_data;
  QpEngine *engine;
  GThread *thread;
  GCancellable *cancellable;
  const QpPosition *position;
  QpSearch search;
};

QpThinker *
qp_thinker_new (const QpAi *ai, QpThoughtFunc listen, gpointer user_data)
{
  QpThinker *self = g_new0 (QpThinker, 1);

  self->ai = ai;
  self->listen = listen;
  self->user_data = user_data;
  self->cancellable = g_cancellable_new ();
  return self;
}

void
qp_thinker_free (QpThinker *self)
{
  qp_thinker_reset (self);
  g_object_unref (self->cancellable);
  g_free (self);
}

static void
on_findings (const QpReport *report, gpointer data)
{
  QpThinker *self = data;

  self->listen (report, FALSE, self->user_data);
}

static gpointer
think (gpointer data)
{
  QpThinker *self = data;

  if (self->engine == NULL)
    self->engine = self->ai->create ();
  self->ai->search (self->engine, self->position, &self->search);
  self->listen (&self->search.report, TRUE, self->user_data);
  return NULL;
}

void
qp_thinker_start (QpThinker *self, const QpPosition *position, const QpLimits *limits)
{
  qp_thinker_wait (self);
  g_cancellable_reset (self->cancellable);
  qp_search_init (&self->search, limits, self->cancellable, NULL, self);
  self->search.findings = on_findings;
  self->position = position;
  self->thread = g_thread_new ("thinker", think, self);
}

void
qp_thinker_wait (QpThinker *self)
{
  if (self->thread != NULL)
    g_thread_join (g_steal_pointer (&self->thread));
}

void
qp_thinker_stop (QpThinker *self)
{
  g_cancellable_cancel (self->cancellable);
  qp_thinker_wait (self);
}

void
qp_thinker_reset (QpThinker *self)
{
  qp_thinker_stop (self);
  if (self->engine != NULL)
    self->ai->free (g_steal_pointer (&self->engine));
}
