/* The clocks of a match. The record holds what each side had after each move, so undo, redo and
 * reopening need no state of their own. Only the present turn is timed here. */
#include "qp-match-private.h"

#define FIRST_STEPS 4 /* a record that gives times has begun to by then */

/* What @side has once step @index is done. Returns whether the record says so. */
static gboolean
find_clock (QpMatch *self, QpSide side, guint index, QpClock *clock)
{
  for (; index > 0; index--)
    if (qp_clock_read (&qp_record_get_step (self->record, index)->node->props,
                       self->game->identity->sides[side].sgf[0], &self->control, clock))
      return TRUE;
  *clock = qp_clock_start (&self->control);
  return FALSE;
}

static QpClock
get_clock (QpMatch *self, QpSide side, guint index)
{
  QpClock clock;

  find_clock (self, side, index, &clock);
  return clock;
}

static QpClock
get_clock_to_move (QpMatch *self)
{
  return get_clock (self, self->status.turn, qp_record_get_cursor (self->record));
}

gboolean
qp_match_is_timed (QpMatch *self)
{
  return qp_time_control_is_set (&self->control) && is_in_progress (self);
}

static void
on_flag_fallen (gpointer user_data)
{
  QpMatch *self = user_data;

  self->flag_source = 0;
  qp_match_lose (self, self->status.turn, QP_ENDING_TIME);
}

void
qp_match_stop_clock (QpMatch *self)
{
  g_clear_handle_id (&self->flag_source, g_source_remove);
  if (!self->remote.on)
    qp_stopwatch_stop (&self->watch, g_get_monotonic_time ());
}

void
qp_match_wind_clock (QpMatch *self)
{
  int left;

  if (!qp_match_is_timed (self) || self->status.phase != QP_PHASE_PLAYING || self->paused)
    return;

  if (self->timed_node != get_node (self))
    qp_stopwatch_set (&self->watch, 0, FALSE);
  self->timed_node = get_node (self);
  qp_stopwatch_start (&self->watch);
  left = qp_clock_get_total (get_clock_to_move (self), &self->control)
         - qp_stopwatch_read (&self->watch);
  self->flag_source = g_timeout_add_once ((guint) MAX (left, 0), on_flag_fallen, self);
}

static int
get_spent (QpMatch *self)
{
  return self->remote.on || self->timed_node == get_node (self) ? qp_stopwatch_read (&self->watch)
                                                                : 0;
}

gboolean
qp_match_charge_clock (QpMatch *self, QpClock *after)
{
  QpClock clock = get_clock_to_move (self);
  int spent = get_spent (self);

  *after = qp_clock_charge (clock, &self->control, spent);
  return spent < qp_clock_get_total (clock, &self->control);
}

static gboolean
write_clock (QpMatch *self, guint index, QpSide side, QpClock clock)
{
  QpProps *node = &qp_record_get_step (self->record, index)->node->props;
  char letter = self->game->identity->sides[side].sgf[0];
  QpClock old;

  if (qp_clock_read (node, letter, &self->control, &old) && old.main_ms == clock.main_ms
      && old.periods == clock.periods)
    return FALSE;
  qp_clock_write (clock, node, letter, &self->control);
  return TRUE;
}

gboolean
qp_match_write_clock (QpMatch *self, guint index, QpSide mover, QpClock clock, gboolean swaps)
{
  QpSide other = qp_side_other (mover);
  gboolean news = swaps && write_clock (self, index, mover, get_clock (self, other, index - 1));

  return write_clock (self, index, swaps ? other : mover, clock) || news;
}

int
qp_match_get_budget (QpMatch *self)
{
  if (!qp_match_is_timed (self) && !(self->remote.on && qp_time_control_is_set (&self->control)))
    return 0;
  return qp_clock_get_budget (get_clock_to_move (self), &self->control, get_spent (self));
}

const QpTimeControl *
qp_match_get_time_control (QpMatch *self)
{
  return &self->control;
}

gboolean
qp_match_read_clock (QpMatch *self, QpSide side, QpClockFace *face)
{
  guint end = qp_record_get_length (self->record) - 1;
  const QpResult *result = &self->status.result;
  gboolean to_move = side == (self->remote.on ? self->remote.turn : self->status.turn);
  QpClock clock;
  int spent;

  if (!qp_time_control_is_set (&self->control)
      || !(self->remote.side != QP_SIDE_NONE || self->remote.on || qp_match_is_own_game (self)
           || find_clock (self, side, MIN (end, FIRST_STEPS), &clock)))
    return FALSE;

  clock = get_clock (self, side, self->remote.on ? end : qp_record_get_cursor (self->record));
  spent = to_move ? get_spent (self) : 0;
  if (result->ending == QP_ENDING_TIME && result->winner != side)
    spent = G_MAXINT;

  *face = qp_clock_show (clock, &self->control, spent);
  face->running = to_move && self->watch.since != 0;
  return TRUE;
}
