/* One side's clock as a GTP engine knows it, and the time that it allows for a move. */
#pragma once

#include <glib.h>

/* In seconds. All zero is no clock. */
typedef struct
{
  gboolean runs;
  double main_time;
  double increment;
  double period;
  int stones;              /* to a period */
  gboolean counts_periods; /* time_left tells those, and not stones */
  double left;
  int stones_left; /* 0 in the main time */
} Clock;

/* @kind is a word of kgs-time_settings or kata-time_settings, and @amounts are those after it. */
gboolean clock_parse (const char *kind, char **amounts, Clock *clock);

/* The last two words of time_left. */
gboolean clock_parse_left (Clock *self, char **amounts);

void clock_reset (Clock *self);

/* In milliseconds, or 0 with no clock. */
int clock_get_budget (const Clock *self, int n_empty);

/* A controller need not say how much is left. */
void clock_charge (Clock *self, double seconds);
