/* When something that is being learnt is asked about again: ever later, while it is known. */
#pragma once

#include <glib.h>

typedef struct
{
  guint streak; /* right answers in a row */
  gint64 time;  /* of the last answer, as a Unix time in seconds */
} QpCard;

static inline gint64
qp_get_unix_time (void)
{
  return g_get_real_time () / G_USEC_PER_SEC;
}

/* Each interval is a little short of whole days, so that it is over by the player's usual time. */
static inline gint64
qp_card_get_due_time (QpCard self)
{
  static const gint64 minutes[] = { 10, 1200, 4080, 9840, 22800, 50160, 129360 };

  return self.time + 60 * minutes[MIN (self.streak, G_N_ELEMENTS (minutes) - 1)];
}
