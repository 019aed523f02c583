#include "qp-test.h"

static const char *
get (QpRecord *record, const char *id)
{
  return qp_props_get (qp_record_get_root (record), id);
}

static int
get_level (QpSeats *seats, QpSide side)
{
  return qp_player_get_info (qp_seats_get_player (seats, side))->limits.level;
}

static void
test_filled_from_the_record (void)
{
  g_autoptr (QpRecord) own = qp_test_import ("(;GM[4]QB[0]QW[99])");
  g_autoptr (QpRecord) other = qp_test_import ("(;GM[4]PW[Qipan level 3])");
  g_autoptr (QpSeats) seats = qp_seats_new (own);
  g_autoptr (QpSeats) empty = qp_seats_new (other);

  g_assert_true (qp_seats_are_recorded (seats) && qp_seats_have_people (seats));
  g_assert_null (qp_seats_get_player (seats, QP_SIDE_FIRST));
  g_assert_cmpint (get_level (seats, QP_SIDE_SECOND), ==, QP_MAX_LEVEL);
  g_assert_false (qp_seats_are_recorded (empty));
  g_assert_null (qp_seats_get_player (empty, QP_SIDE_SECOND));
}

static void
test_names (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;GM[4]PB[张三]QB[0]QW[0])");
  g_autoptr (QpSeats) seats = qp_seats_new (record);

  g_assert_true (qp_seats_set_level (seats, QP_SIDE_FIRST, 2, TRUE));
  g_assert_true (qp_seats_set_level (seats, QP_SIDE_SECOND, 3, TRUE));
  g_assert_false (qp_seats_set_level (seats, QP_SIDE_SECOND, 3, TRUE));
  g_assert_false (qp_seats_have_people (seats));
  g_assert_cmpstr (get (record, "PB"), ==, "张三");
  g_assert_cmpstr (get (record, "PW"), ==, "Qipan level 3");

  qp_seats_set_level (seats, QP_SIDE_SECOND, 7, FALSE);
  g_assert_cmpstr (get (record, "QW"), ==, "3");
  qp_seats_set_player (seats, QP_SIDE_SECOND, NULL, TRUE);
  g_assert_null (get (record, "PW"));
}

static void
test_swap (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;GM[4]PB[张三]BR[2d]QB[0]QW[4])");
  g_autoptr (QpSeats) seats = qp_seats_new (record);

  qp_seats_swap (seats, TRUE);
  g_assert_true (qp_seats_are_swapped (seats));
  g_assert_cmpint (get_level (seats, QP_SIDE_FIRST), ==, 4);
  g_assert_cmpstr (get (record, "PW"), ==, "张三");
  g_assert_cmpstr (get (record, "WR"), ==, "2d");
  qp_seats_swap (seats, TRUE);
  g_assert_false (qp_seats_are_swapped (seats));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/seats/are-filled-from-the-record", test_filled_from_the_record);
  g_test_add_func ("/seats/a-person-keeps-their-name", test_names);
  g_test_add_func ("/seats/names-and-ranks-follow-a-swap", test_swap);
  return qp_test_run ();
}
