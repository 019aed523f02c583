/* How often something may happen: a burst, and then one in each interval. All zeros is full. */
#pragma once

#include <glib.h>

typedef struct
{
  gint64 busy_until;
} QpRateLimit;

static inline gboolean
qp_rate_limit_is_spent (const QpRateLimit *self, int burst, int interval_ms)
{
  return self->busy_until - g_get_monotonic_time ()
         > (gint64) (burst - 1) * interval_ms * G_TIME_SPAN_MILLISECOND;
}

static inline gboolean
qp_rate_limit_take (QpRateLimit *self, int burst, int interval_ms)
{
  gint64 now = g_get_monotonic_time ();

  if (qp_rate_limit_is_spent (self, burst, interval_ms))
    return FALSE;
  self->busy_until = MAX (self->busy_until, now) + interval_ms * G_TIME_SPAN_MILLISECOND;
  return TRUE;
}
