#include "clock.h"

#include <qipan.h>

#define OVERHEAD 0.06 /* seconds that a move may lose on its way */
#define LEAST_MOVES_LEFT 25

static gboolean
read_amounts (char **words, int count, double *amounts)
{
  for (int i = 0; i < count; i++)
    if (!qp_text_to_number (words[i], &amounts[i]) || amounts[i] < 0 || amounts[i] > G_MAXINT)
      return FALSE;
  return TRUE;
}

gboolean
clock_parse (const char *kind, char **amounts, Clock *clock)
{
  double n[3];
  gboolean canadian = g_str_equal (kind, "canadian") && read_amounts (amounts, 3, n);

  /* GTP says that there is no limit by a period with no stones, or by no time at all. */
  if (g_str_equal (kind, "none") || (canadian && (n[1] > 0 ? n[2] < 1 : n[0] == 0)))
    *clock = (Clock){ FALSE };
  else if (canadian)
    *clock = (Clock){ TRUE, n[0], 0, n[1], n[1] > 0 ? (int) n[2] : 0 };
  else if (g_str_equal (kind, "absolute") && read_amounts (amounts, 1, n))
    *clock = (Clock){ TRUE, n[0] };
  else if (g_str_equal (kind, "fischer") && read_amounts (amounts, 2, n))
    *clock = (Clock){ TRUE, n[0], n[1] };
  else if (g_str_equal (kind, "byoyomi") && read_amounts (amounts, 3, n))
    *clock = (Clock){ TRUE, n[0], 0, n[2] >= 1 ? n[1] : 0, n[2] >= 1, .counts_periods = TRUE };
  else
    return FALSE;

  clock_reset (clock);
  return TRUE;
}

gboolean
clock_parse_left (Clock *self, char **amounts)
{
  double n[2];

  if (!read_amounts (amounts, 2, n))
    return FALSE;

  /* Some controllers say "0 0" of a game that has no clock. */
  self->runs |= n[0] > 0 || n[1] > 0;
  self->left = n[0];
  self->stones_left = self->counts_periods ? n[1] >= 1 : (int) n[1];
  return TRUE;
}

void
clock_reset (Clock *self)
{
  self->runs &= self->main_time > 0 || self->period > 0;
  self->left = self->main_time;
  self->stones_left = 0;
}

int
clock_get_budget (const Clock *self, int n_empty)
{
  double seconds;

  if (!self->runs)
    return 0;

  seconds = self->stones_left > 0
              ? self->left / self->stones_left
              : self->left / MAX (n_empty / 3, LEAST_MOVES_LEFT)
                  + MIN (self->increment, self->left / 2) + self->period / MAX (self->stones, 1);
  return (int) CLAMP ((seconds * 0.95 - MIN (OVERHEAD, seconds / 4)) * 1000, 1, G_MAXINT / 2);
}

void
clock_charge (Clock *self, double seconds)
{
  self->left += self->increment - seconds;
  if (self->stones_left == 0 && self->left < 0 && self->stones > 0)
    {
      self->left += self->period;
      self->stones_left = self->stones;
    }
  if (self->stones_left > 0 && --self->stones_left == 0)
    {
      self->left = self->period;
      self->stones_left = self->stones;
    }
}
