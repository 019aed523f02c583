#include "qp-tally.h"
#include "qp-test.h"

static void
test_elo (void)
{
  QpTally tally = { 600, 300, 100 };

  g_assert_cmpfloat (qp_tally_get_score (tally), ==, 0.75);
  g_assert_cmpfloat_with_epsilon (qp_tally_get_elo (tally), 190.85, 0.01);
  g_assert_cmpfloat_with_epsilon (qp_tally_get_margin (tally), 0.0208, 0.0001);
  g_assert_cmpfloat_with_epsilon (qp_tally_get_elo_margin (tally), 19.3, 0.1);
}

static void
test_a_sweep_is_not_certain (void)
{
  g_assert_cmpfloat (qp_tally_get_margin ((QpTally){ 4 }), >, 0.25);
  g_assert_cmpfloat (qp_tally_get_elo ((QpTally){ 4 }), <, 400);
  g_assert_cmpfloat (qp_tally_get_likelihood ((QpTally){ 4 }, 0, 10), <, QP_SPRT_BOUND);
}

static void
test_sprt (void)
{
  g_assert_cmpfloat (qp_tally_get_likelihood ((QpTally){ 400, 300, 300 }, 0, 20), >, QP_SPRT_BOUND);
  g_assert_cmpfloat (qp_tally_get_likelihood ((QpTally){ 700, 600, 700 }, 0, 20), <,
                     -QP_SPRT_BOUND);
  g_assert_cmpfloat_with_epsilon (qp_tally_get_likelihood ((QpTally){ 364, 301, 335 }, 0, 20), 0,
                                  0.1);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/tally/elo", test_elo);
  g_test_add_func ("/tally/a-sweep-is-not-certain", test_a_sweep_is_not_certain);
  g_test_add_func ("/tally/sprt", test_sprt);
  return qp_test_run ();
}
