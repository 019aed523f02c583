/* The shell's side of a search. Not installed. */
#pragma once

#include "qp-search.h"

/* Called in the searching thread. */
typedef void (*QpProgressFunc) (const QpReport *report, gpointer user_data);

struct QpSearch
{
  QpLimits limits;
  QpRandom random;
  GCancellable *cancellable;
  QpProgressFunc progress; /* at most ten times a second */
  QpProgressFunc findings; /* optional: called with every report of the engine's */
  gpointer progress_data;
  gint64 started;
  gint64 last_progress;
  QpReport report;
};

/* Starts the clock. @cancellable and @progress may be NULL. Nothing needs freeing. */
QP_API void qp_search_init (QpSearch *self, const QpLimits *limits, GCancellable *cancellable,
                            QpProgressFunc progress, gpointer user_data);
