#include "qp-match-stats.h"
#include "qp-test.h"

static void
test_elo (void)
{
  QpMatchStats stats = { 600, 300, 100 };

  g_assert_cmpfloat (qp_match_stats_get_score (stats), ==, 0.75);
  g_assert_cmpfloat_with_epsilon (qp_match_stats_get_elo (stats), 190.85, 0.01);
  g_assert_cmpfloat_with_epsilon (qp_match_stats_get_margin (stats), 0.0208, 0.0001);
  g_assert_cmpfloat_with_epsilon (qp_match_stats_get_elo_margin (stats), 19.3, 0.1);
}

static void
test_a_sweep_is_not_certain (void)
{
  g_assert_cmpfloat (qp_match_stats_get_margin ((QpMatchStats){ 4 }), >, 0.25);
  g_assert_cmpfloat (qp_match_stats_get_elo ((QpMatchStats){ 4 }), <, 400);
  g_assert_cmpfloat (qp_match_stats_get_likelihood ((QpMatchStats){ 4 }, 0, 10), <, QP_SPRT_BOUND);
}

static void
test_sprt (void)
{
  g_assert_cmpfloat (qp_match_stats_get_likelihood ((QpMatchStats){ 400, 300, 300 }, 0, 20), >,
                     QP_SPRT_BOUND);
  g_assert_cmpfloat (qp_match_stats_get_likelihood ((QpMatchStats){ 700, 600, 700 }, 0, 20), <,
                     -QP_SPRT_BOUND);
  g_assert_cmpfloat_with_epsilon (
    qp_match_stats_get_likelihood ((QpMatchStats){ 364, 301, 335 }, 0, 20), 0, 0.1);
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
