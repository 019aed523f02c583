/* Slow work for a window. It holds the window, which may have closed by the time the work is done.
 */
#pragma once

#include "qp-window-private.h"

typedef struct
{
  QpWindow *window;
  GFile *file;   /* that the work is about, or NULL */
  GBytes *bytes; /* or the text */
  GCancellable *cancellable;
  char *caption;
  guint timeout;
} QpWindowTask;

QpWindowTask *qp_window_task_new (QpWindow *window, GFile *file);
void qp_window_task_free (QpWindowTask *self);

/* Takes @caption. If the work lasts, the window shows that with a button that cancels. */
GCancellable *qp_window_task_offer_cancel (QpWindowTask *self, char *caption);

/* Reports any @error. Returns whether all went well and there is still a window to say so. */
gboolean qp_window_task_check (const QpWindowTask *self, const GError *error);

/* The file that an action's parameter names. */
GFile *qp_window_task_parse_target (GVariant *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpWindowTask, qp_window_task_free)
