/* Slow work for a window. It holds the window, which may have closed by the time the work is done.
 */
#pragma once

#include "qp-import.h"
#include "qp-window.h"

typedef struct
{
  QpWindow *window;
  GFile *file;   /* that the work is about, or NULL */
  GBytes *bytes; /* or the text */
  GCancellable *cancellable;
  char *caption;
  guint timeout;
  GtkWidget *bar;
} QpWindowTask;

QpWindowTask *qp_window_task_new (QpWindow *window, GFile *file);
void qp_window_task_free (QpWindowTask *self);

/* Takes @caption. If the work lasts, the window shows that with a button that cancels. */
GCancellable *qp_window_task_offer_cancel (QpWindowTask *self, char *caption);

/* Reads @file, or else @bytes, and gives @callback a task to free. @hints may be NULL. */
GCancellable *qp_window_task_import (QpWindow *window, GFile *file, GBytes *bytes,
                                     const QpImportHints *hints, GAsyncReadyCallback callback);

/* Reports any @error. Returns whether all went well and there is still a window to say so. */
gboolean qp_window_task_check (const QpWindowTask *self, const GError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpWindowTask, qp_window_task_free)
