#include "qp-local-arbiter.h"
#include "qp-test.h"

#define FOUR_EACH ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db])"

typedef struct
{
  QpRecord *record;
  QpSeats *seats;
  QpGameClock *clock;
  QpLocalArbiter *local;
  QpArbiter *arbiter;
  QpStatus status;
  QpChange change;
} Fixture;

static void
on_change (gpointer data, QpChange change)
{
  Fixture *self = data;

  self->change = change;
  self->arbiter->judge (self->arbiter, NULL);
}

static void
set_up (Fixture *self, gconstpointer sgf)
{
  self->record = qp_test_import (sgf);
  self->seats = qp_seats_new (self->record);
  self->clock = qp_game_clock_new (self->record);
  self->local =
    qp_local_arbiter_new (self->record, self->seats, self->clock, &self->status, on_change, self);
  self->arbiter = (QpArbiter *) self->local;
  on_change (self, 0);
}

static void
tear_down (Fixture *self, gconstpointer sgf)
{
  qp_local_arbiter_free (self->local);
  qp_game_clock_free (self->clock);
  qp_seats_free (self->seats);
  qp_record_free (self->record);
}

static gboolean
obey (Fixture *self, QpCommand command, guint number)
{
  return self->arbiter->obey (self->arbiter, command, number, NULL);
}

static void
win_and_undo (Fixture *self)
{
  g_assert_false (obey (self, QP_COMMAND_MOVE, qp_move_place (0)));
  g_assert_true (obey (self, QP_COMMAND_MOVE, qp_move_place (4)));
  g_assert_cmpint (self->change, ==, QP_CHANGE_MOVED | QP_CHANGE_RECORD | QP_CHANGE_ENDED);
  g_assert_cmpstr (qp_props_get (qp_record_get_root (self->record), "RE"), ==, "B+");
  g_assert_false (self->arbiter->can_resign (self->arbiter));

  obey (self, QP_COMMAND_UNDO, 0);
  g_assert_cmpint (self->status.phase, ==, QP_PHASE_PLAYING);
  g_assert_null (qp_props_get (qp_record_get_root (self->record), "RE"));
}

static void
test_own_game (Fixture *self, gconstpointer sgf)
{
  win_and_undo (self);
  g_assert_true (self->change & QP_CHANGE_RETRACED);
  g_assert_false (qp_record_is_at_end (self->record));
  qp_local_arbiter_redo (self->local);
  g_assert_cmpint (self->status.result.winner, ==, QP_SIDE_FIRST);
}

static void
test_other_record (Fixture *self, gconstpointer sgf)
{
  win_and_undo (self);
  g_assert_true (self->change & QP_CHANGE_EDITED);
  g_assert_true (qp_record_is_at_end (self->record));
}

static void
test_resignation (Fixture *self, gconstpointer sgf)
{
  obey (self, QP_COMMAND_RESIGN, 0);
  g_assert_cmpstr (qp_props_get (qp_record_get_root (self->record), "RE"), ==, "B+R");
  obey (self, QP_COMMAND_UNDO, 0);
  g_assert_true (qp_local_arbiter_is_in_progress (self->local));
  g_assert_cmpuint (qp_record_get_cursor (self->record), ==, 8);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add ("/local-arbiter/a-move-in-play-is-taken-back-and-kept", Fixture,
              "(;GM[4]QB[0]QW[0]" FOUR_EACH, set_up, test_own_game, tear_down);
  g_test_add ("/local-arbiter/a-move-in-another-record-is-an-edit", Fixture, "(;GM[4]" FOUR_EACH,
              set_up, test_other_record, tear_down);
  g_test_add ("/local-arbiter/it-is-the-person-who-resigns", Fixture, "(;GM[4]QB[5]QW[0]" FOUR_EACH,
              set_up, test_resignation, tear_down);
  return qp_test_run ();
}
