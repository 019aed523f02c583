#include "qp-game-clock.h"
#include "qp-test.h"

#define GAME "(;GM[4]TM[600];B[hh]BL[500];W[hi]WL[400];B[ii]BL[300])"

static int
get_seconds (QpGameClock *clock, QpSide side)
{
  return qp_game_clock_read (clock, side, FALSE).left_ms / 1000;
}

static void
test_follows_the_cursor (void)
{
  g_autoptr (QpRecord) record = qp_test_import (GAME);
  g_autoptr (QpGameClock) clock = qp_game_clock_new (record);

  g_assert_true (qp_game_clock_is_recorded (clock, QP_SIDE_SECOND));
  g_assert_cmpint (get_seconds (clock, QP_SIDE_FIRST), ==, 300);
  qp_record_seek (record, 1);
  g_assert_cmpint (get_seconds (clock, QP_SIDE_FIRST), ==, 500);
  g_assert_cmpint (get_seconds (clock, QP_SIDE_SECOND), ==, 600);
  g_assert_cmpint (qp_game_clock_get_budget (clock), ==, 20000);

  g_assert_false (qp_game_clock_write (clock, 1, QP_SIDE_FIRST, (QpClock){ 500000 }, FALSE));
  g_assert_true (qp_game_clock_write (clock, 1, QP_SIDE_FIRST, (QpClock){ 450000 }, TRUE));
  g_assert_cmpint (get_seconds (clock, QP_SIDE_FIRST), ==, 600);
  g_assert_cmpint (get_seconds (clock, QP_SIDE_SECOND), ==, 450);
}

static gboolean
on_flag (gpointer fallen)
{
  *(gboolean *) fallen = TRUE;
  return G_SOURCE_REMOVE;
}

static void
test_flag (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;GM[4]TM[0.01])");
  g_autoptr (QpGameClock) clock = qp_game_clock_new (record);
  gboolean fallen = FALSE;
  QpClock after;

  qp_game_clock_start (clock, on_flag, &fallen);
  qp_game_clock_stop (clock);
  qp_test_idle (30);
  g_assert_false (fallen);

  qp_game_clock_start (clock, on_flag, &fallen);
  g_assert_true (qp_game_clock_read (clock, QP_SIDE_FIRST, FALSE).running);
  wait_until (fallen);
  g_assert_false (qp_game_clock_charge (clock, &after));
  qp_game_clock_reset (clock);
  g_assert_true (qp_game_clock_charge (clock, &after));
}

static void
test_follows_a_referee (void)
{
  g_autoptr (QpRecord) record = qp_test_import (GAME);
  g_autoptr (QpGameClock) clock = qp_game_clock_new (record);

  qp_record_seek (record, 0);
  qp_game_clock_follow (clock, (QpStopwatch){ 50 * G_TIME_SPAN_SECOND }, QP_SIDE_SECOND);
  g_assert_cmpint (get_seconds (clock, QP_SIDE_SECOND), ==, 350);
  qp_game_clock_unfollow (clock);
  g_assert_cmpint (get_seconds (clock, QP_SIDE_SECOND), ==, 600);
  qp_record_seek (record, 3);
  g_assert_cmpint (get_seconds (clock, QP_SIDE_SECOND), ==, 350);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/game-clock/shows-the-times-at-the-cursor", test_follows_the_cursor);
  g_test_add_func ("/game-clock/the-flag-falls-only-while-it-runs", test_flag);
  g_test_add_func ("/game-clock/shows-a-referees-watch", test_follows_a_referee);
  return qp_test_run ();
}
