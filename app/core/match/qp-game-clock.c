#include "qp-game-clock.h"

#define FIRST_STEPS 4 /* a record that gives times has begun to by then */

struct QpGameClock
{
  QpRecord *record;
  QpTimeControl control;
  QpStopwatch watch;
  const QpNode *timed_node; /* where the turn that it times began */
  QpSide followed;          /* whose turn a referee is timing, or QP_SIDE_NONE */
  GSource *flag;
};

QpGameClock *
qp_game_clock_new (QpRecord *record)
{
  QpGameClock self = { record, qp_time_control_read (qp_record_get_root (record)),
                       .followed = QP_SIDE_NONE };

  return g_memdup2 (&self, sizeof self);
}

void
qp_game_clock_free (QpGameClock *self)
{
  qp_game_clock_stop (self);
  g_free (self);
}

const QpTimeControl *
qp_game_clock_get_control (const QpGameClock *self)
{
  return &self->control;
}

static char
get_letter (const QpGameClock *self, QpSide side)
{
  return qp_record_get_game (self->record)->identity->sides[side].sgf[0];
}

static gboolean
read_step (const QpGameClock *self, guint index, QpSide side, QpClock *clock)
{
  return qp_clock_read (&qp_record_get_step (self->record, index)->node->props,
                        get_letter (self, side), &self->control, clock);
}

/* What @side has once step @index is done. */
static QpClock
find_clock (const QpGameClock *self, QpSide side, guint index)
{
  QpClock clock;

  for (; index > 0; index--)
    if (read_step (self, index, side, &clock))
      return clock;
  return qp_clock_start (&self->control);
}

static QpClock
get_clock (const QpGameClock *self, QpSide side)
{
  return find_clock (self, side,
                     self->followed != QP_SIDE_NONE ? qp_record_get_length (self->record) - 1
                                                    : qp_record_get_cursor (self->record));
}

static QpSide
get_turn (const QpGameClock *self)
{
  if (self->followed != QP_SIDE_NONE)
    return self->followed;
  return qp_record_get_game (self->record)->rules->get_turn (qp_record_get_position (self->record));
}

static int
get_spent (const QpGameClock *self)
{
  if (self->followed == QP_SIDE_NONE
      && self->timed_node != qp_record_get_current (self->record)->node)
    return 0;
  return qp_stopwatch_read (&self->watch);
}

void
qp_game_clock_start (QpGameClock *self, GSourceFunc on_flag, gpointer user_data)
{
  int spent = get_spent (self);
  int left = qp_clock_get_total (get_clock (self, get_turn (self)), &self->control) - spent;

  qp_game_clock_stop (self);
  qp_stopwatch_set (&self->watch, spent, TRUE);
  self->timed_node = qp_record_get_current (self->record)->node;
  self->flag = g_timeout_source_new ((guint) MAX (left, 0));
  g_source_set_callback (self->flag, on_flag, user_data, NULL);
  g_source_attach (self->flag, NULL);
}

void
qp_game_clock_stop (QpGameClock *self)
{
  if (self->flag != NULL)
    g_source_destroy (self->flag);
  g_clear_pointer (&self->flag, g_source_unref);
  if (self->followed == QP_SIDE_NONE)
    qp_stopwatch_stop (&self->watch, g_get_monotonic_time ());
}

void
qp_game_clock_reset (QpGameClock *self)
{
  self->timed_node = NULL;
}

void
qp_game_clock_follow (QpGameClock *self, QpStopwatch watch, QpSide turn)
{
  self->watch = watch;
  self->followed = turn;
}

void
qp_game_clock_unfollow (QpGameClock *self)
{
  self->followed = QP_SIDE_NONE;
  self->timed_node =
    qp_record_get_step (self->record, qp_record_get_length (self->record) - 1)->node;
}

gboolean
qp_game_clock_charge (const QpGameClock *self, QpClock *after)
{
  QpClock clock = get_clock (self, get_turn (self));
  int spent = get_spent (self);

  *after = qp_clock_charge (clock, &self->control, spent);
  return spent < qp_clock_get_total (clock, &self->control);
}

static gboolean
write_step (QpGameClock *self, guint index, QpSide side, QpClock clock)
{
  QpClock old;

  if (read_step (self, index, side, &old) && old.main_ms == clock.main_ms
      && old.periods == clock.periods)
    return FALSE;
  qp_clock_write (clock, &qp_record_get_step (self->record, index)->node->props,
                  get_letter (self, side), &self->control);
  return TRUE;
}

gboolean
qp_game_clock_write (QpGameClock *self, guint index, QpSide mover, QpClock clock, gboolean swaps)
{
  QpSide other = qp_side_other (mover);
  gboolean news = swaps && write_step (self, index, mover, find_clock (self, other, index - 1));

  return write_step (self, index, swaps ? other : mover, clock) || news;
}

int
qp_game_clock_get_budget (const QpGameClock *self)
{
  if (!qp_time_control_is_set (&self->control))
    return 0;
  return qp_clock_get_budget (get_clock (self, get_turn (self)), &self->control, get_spent (self));
}

gboolean
qp_game_clock_is_recorded (const QpGameClock *self, QpSide side)
{
  for (guint i = 1; i <= FIRST_STEPS && i < qp_record_get_length (self->record); i++)
    if (read_step (self, i, side, &(QpClock){ 0 }))
      return TRUE;
  return FALSE;
}

QpClockFace
qp_game_clock_read (const QpGameClock *self, QpSide side, gboolean lost_on_time)
{
  gboolean to_move = side == get_turn (self);
  int spent = to_move ? get_spent (self) : 0;
  QpClockFace face =
    qp_clock_show (get_clock (self, side), &self->control, lost_on_time ? G_MAXINT : spent);

  face.running = to_move && self->watch.since != 0;
  return face;
}
