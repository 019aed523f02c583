#include "qp-remote-arbiter.h"
#include "qp-test.h"

static void
on_command (gpointer sent, QpCommand command, guint number)
{
  *(guint *) sent = number;
}

static void
test_follows (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "", "");
  g_autoptr (QpSeats) seats = qp_seats_new (record);
  g_autoptr (QpGameClock) clock = qp_game_clock_new (record);
  QpStatus status;
  guint sent = 0;
  g_autoptr (QpRemoteArbiter) remote =
    qp_remote_arbiter_new (record, seats, clock, &status, on_command, &sent);
  QpArbiter *arbiter = (QpArbiter *) remote;
  const QpPly plies[] = { { qp_test_move (record, "h8"), QP_SIDE_FIRST },
                          { qp_test_move (record, "h9"), QP_SIDE_SECOND } };
  QpRemoteState state = { QP_SIDE_SECOND, { "甲", "乙" }, plies, 1, QP_SIDE_SECOND, TRUE };

  g_assert_true (qp_remote_arbiter_follow (remote, &state) & QP_CHANGE_MOVED);
  g_assert_cmpint (qp_remote_arbiter_follow (remote, &state), ==, 0);
  arbiter->judge (arbiter, NULL);
  g_assert_cmpint (status.turn, ==, QP_SIDE_SECOND);
  g_assert_null (arbiter->get_turn_refusal (arbiter));
  g_assert_true (arbiter->can_resign (arbiter) && !arbiter->can_undo (arbiter));

  /* A move is checked and sent, and only the next state makes it. */
  g_assert_false (arbiter->obey (arbiter, QP_COMMAND_MOVE, plies[0].move, NULL));
  g_assert_cmpuint (sent, ==, 0);
  g_assert_true (arbiter->obey (arbiter, QP_COMMAND_MOVE, plies[1].move, NULL));
  g_assert_cmpuint (sent, ==, plies[1].move);
  assert_text (qp_test_moves (record), "h8");
  state.n_plies = 2;
  state.turn = QP_SIDE_FIRST;
  qp_remote_arbiter_follow (remote, &state);
  assert_text (qp_test_moves (record), "h8 h9");
  assert_contains (arbiter->get_turn_refusal (arbiter), "opponent’s turn");

  state.n_plies = 0;
  state.phase = QP_PHASE_OVER;
  state.result = (QpResult){ QP_ENDING_RESIGNATION, QP_SIDE_SECOND };
  g_assert_true (qp_remote_arbiter_follow (remote, &state) & QP_CHANGE_ENDED);
  g_assert_cmpuint (qp_record_get_length (record), ==, 1);
  g_assert_cmpstr (qp_props_get (qp_record_get_root (record), "RE"), ==, "W+R");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/remote-arbiter/sends-commands-and-follows-states", test_follows);
  return qp_test_run ();
}
