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
} QpErrand;

QpErrand *qp_errand_new (QpWindow *window, GFile *file);
void qp_errand_free (QpErrand *self);

/* Takes @caption. If the work lasts, the window shows that with a button that cancels. */
GCancellable *qp_errand_offer_cancel (QpErrand *self, char *caption);

/* Reports any @error. Returns whether all went well and there is still a window to say so. */
gboolean qp_errand_check (const QpErrand *self, const GError *error);

/* The file that an action's parameter names. */
GFile *qp_errand_parse_target (GVariant *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpErrand, qp_errand_free)
