#include "qp-test.h"

static void
test_sizes (void)
{
  static const char *const bad[] = { "",    "x",  "9x",  "x9",   "0",
                                     "9x0", "-9", "9 9", "nine", "99999999999" };
  QpGrid grid;

  g_assert_true (qp_grid_parse (" 19 ", &grid) && grid.columns == 19 && grid.rows == 19);
  g_assert_true (qp_grid_parse ("9X13", &grid) && grid.columns == 9 && grid.rows == 13);
  g_assert_true (qp_grid_parse ("7 × 5", &grid) && grid.columns == 7 && grid.rows == 5);
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (qp_grid_parse (bad[i], &grid));
}

static void
test_coordinates (void)
{
  QpGrid grid = { 3, 12 };

  g_assert_cmpuint (qp_grid_parse_move (grid, "abc", "A12", NULL), ==, qp_move_place (0));
  g_assert_cmpuint (qp_grid_parse_move (grid, "abc", "c1", NULL), ==, qp_move_place (35));
  g_assert_cmpuint (qp_grid_parse_move (grid, "abc", "PASS", NULL), ==, QP_MOVE_PASS);
  for (const char *const *bad = (const char *[]){ "", "a", "a0", "a13", "d1", "a1x", "1", NULL };
       *bad != NULL; bad++)
    g_assert_cmpuint (qp_grid_parse_move (grid, "abcd", *bad, NULL), ==, QP_MOVE_NONE);
}

static void
test_tt (void)
{
  g_assert_cmpuint (qp_grid_move_from_sgf ((QpGrid){ 19, 19 }, "tt", NULL), ==, QP_MOVE_PASS);
  g_assert_cmpuint (qp_grid_move_from_sgf ((QpGrid){ 21, 21 }, "tt", NULL), ==,
                    qp_move_place (19 * 21 + 19));
  g_assert_cmpuint (qp_grid_move_from_sgf ((QpGrid){ 21, 21 }, "", NULL), ==, QP_MOVE_PASS);
  g_assert_cmpuint (qp_grid_move_from_sgf ((QpGrid){ 9, 9 }, "a", NULL), ==, QP_MOVE_NONE);
}

static void
test_compressed_points (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;SZ[4]AB[aa:bc][dd]AW[da];AE[ab:bb])");

  assert_text (qp_test_position (record), "XX.O/..../XX../...X");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/api/grid/sizes", test_sizes);
  g_test_add_func ("/api/grid/coordinates", test_coordinates);
  g_test_add_func ("/api/grid/tt-is-a-pass-only-off-the-board", test_tt);
  g_test_add_func ("/api/grid/compressed-points", test_compressed_points);
  return qp_test_run ();
}
