/* The network against PyTorch, and its inputs against positions with known answers. */
#include "ai/built-in.h"
#include "ai/ladder.h"
#include "ai/planes.h"
#include "ai/safety.h"
#include "ai/tree.h"
#include "qp-computer.h"
#include "qp-test.h"
#include "rules.h"

static void
check_line (NetworkSize size, Workspace *space, char **words)
{
  QpGrid grid = { (int) g_ascii_strtod (words[0], NULL), (int) g_ascii_strtod (words[1], NULL) };
  int n_points = qp_grid_count (grid), step = (n_points + 11) / 12;
  guint32 planes[MAX_POINTS] = { 0 };
  Opinion opinion;
  float komi, spread = (float) g_ascii_strtod (words[3], NULL);

  for (gint64 cell = 0; cell < n_points * N_PLANES; cell++)
    planes[cell / N_PLANES] |=
      (guint32) ((cell * cell / 7 + cell / 3) % 11 == 0 || cell % N_PLANES < 2) << cell % N_PLANES;
  space->grid = grid;
  built_in_run (size, space, planes, komi = 1 - (float) g_ascii_strtod (words[2], NULL), &opinion);

  g_assert_cmpfloat_with_epsilon (opinion.lead - komi, g_ascii_strtod (words[2], NULL), 0.05);
  if (size == NETWORK_LARGE)
    spread = hypotf (spread, 1.3F * opinion.doubt);
  g_assert_cmpfloat_with_epsilon (opinion.winrate, logistic (opinion.lead / spread), 0.001);
  g_assert_cmpfloat_with_epsilon (opinion.doubt, g_ascii_strtod (words[4], NULL), 0.01);
  g_assert_cmpfloat_with_epsilon (opinion.policy[n_points], g_ascii_strtod (words[5], NULL), 0.01);
  words += 6;
  for (int point = 0; point < n_points; point += step, words++)
    g_assert_cmpfloat_with_epsilon (opinion.policy[point], g_ascii_strtod (*words, NULL), 0.01);
  for (int point = 0; point < n_points; point += step, words++)
    g_assert_cmpfloat_with_epsilon (opinion.ownership[point], g_ascii_strtod (*words, NULL), 0.002);
  g_assert_null (*words);
}

/* train/weights.py writes the reference. */
static void
check_network (NetworkSize size, QpCpuLevel level, const char *reference)
{
  g_autofree char *text = qp_test_read (reference);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  Workspace space;

  workspace_init (&space, level, built_in_get_width (size));
  g_assert_cmpuint (g_strv_length (lines), ==, 6);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = qp_split_words (*line);

      check_line (size, &space, words);
    }
  workspace_clear (&space);
}

static void
test_kernels (gconstpointer level)
{
  if (GPOINTER_TO_INT (level) > (int) qp_cpu_get_level ())
    g_test_skip ("this processor lacks the instructions");
  else
    check_network (NETWORK_SMALL, (QpCpuLevel) GPOINTER_TO_INT (level),
                   g_getenv ("QP_TEST_GO_REFERENCE"));
}

static void
test_large (void)
{
  g_autofree char *folder = g_path_get_dirname (g_getenv ("QP_TEST_GO_REFERENCE"));
  g_autofree char *reference = g_build_filename (folder, "reference-large.txt", NULL);

  check_network (NETWORK_LARGE, qp_cpu_get_level (), reference);
}

/* Rows are joined by "/". */
static void
set_up (State *state, const char *diagram)
{
  QpGrid grid = { (int) strcspn (diagram, "/"), 1 };
  guint8 stones[MAX_POINTS];
  int count = 0;

  for (const char *c = diagram; *c != '\0'; c++)
    if (*c == '/')
      grid.rows++;
    else
      stones[count++] = *c == 'X' ? BLACK : *c == 'O' ? WHITE : EMPTY;
  *state = (State){ .color = BLACK };
  goban_init (&state->goban, grid, stones);
}

static int
at (int column, int row)
{
  return (row + 1) * STRIDE + column + 1;
}

static void
test_ladders (void)
{
  State state;

  set_up (
    &state,
    "........./..X....../.XO....../.X......./........./........./........./........./.........");
  g_assert_true (ladder_works (&state.goban, at (2, 2), at (3, 2)));
  goban_play (&state.goban, at (3, 2), BLACK);
  g_assert_true (ladder_is_hopeless (&state.goban, at (2, 2)));
  goban_play (&state.goban, at (5, 6), WHITE);
  g_assert_false (ladder_is_hopeless (&state.goban, at (2, 2)));
}

static void
test_safety (void)
{
  guint8 safe[N_VERTICES] = { 0 };
  State state;

  set_up (&state, ".X.X.../XXXX.../......./....OOO/....O../....OOO");
  mark_safe_area (&state.goban, BLACK, safe);
  mark_safe_area (&state.goban, WHITE, safe);
  g_assert_cmpint (safe[at (0, 0)], ==, BLACK);
  g_assert_cmpint (safe[at (3, 1)], ==, BLACK);
  g_assert_cmpint (safe[at (4, 0)], ==, EMPTY);
  g_assert_cmpint (safe[at (4, 4)], ==, EMPTY);
}

/* However the board is turned for the network, the capture is seen where it is. */
static void
test_symmetries (void)
{
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  State state;

  set_up (&state, "........./..XXX..../.XOOO..O./..XXXO.../.....O.../........./.........");
  for (int symmetry = 0; symmetry < N_SYMMETRIES; symmetry++)
    {
      Opinion opinion;
      Node node;

      network_judge (network, &state, symmetry, &opinion);
      list_edges (&state, &opinion, NULL, 1, &node);
      g_assert_cmpint (node.edges[0].vertex, ==, at (5, 2));
      g_assert_cmpfloat (opinion.ownership[9 + 3], >, opinion.ownership[2 * 9 + 7]);
    }
}

/* An empty board is the same in every symmetry, and with one node the engine only looks at it. */
static void
test_only_top_level_is_large (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9", "");
  g_autoptr (QpPlayer) engine = qp_computer_new_analyst (qp_record_get_game (record));
  g_auto (QpOwnedPosition) start = qp_record_get_position_after (record, 0);
  float leads[N_NETWORK_SIZES];
  State state = { 0 };

  position_get_state (start.position, &state);
  for (NetworkSize size = NETWORK_SMALL; size < N_NETWORK_SIZES; size++)
    {
      g_autoptr (Network) network = network_new_full (qp_cpu_get_level (), size, NULL);
      QpLimits limits = { size == NETWORK_LARGE ? QP_MAX_LEVEL : QP_MAX_LEVEL - 1, .nodes = 1 };
      QpReport report;
      Opinion opinion;

      network_judge (network, &state, 0, &opinion);
      g_assert_true (qp_player_think (engine, QP_BARE_HISTORY (start), &limits, NULL, NULL, NULL,
                                      &report, NULL));
      leads[size] = report.candidates[0].lead;
      g_assert_cmpfloat_with_epsilon (leads[size], opinion.lead, 0.001);
    }
  g_assert_cmpfloat (leads[NETWORK_SMALL], !=, leads[NETWORK_LARGE]);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_data_func ("/go-network/as-pytorch/scalar", GINT_TO_POINTER (QP_CPU_SCALAR),
                        test_kernels);
  g_test_add_data_func ("/go-network/as-pytorch/portable", GINT_TO_POINTER (QP_CPU_PORTABLE),
                        test_kernels);
  g_test_add_data_func ("/go-network/as-pytorch/avx2", GINT_TO_POINTER (QP_CPU_AVX2), test_kernels);
  g_test_add_data_func ("/go-network/as-pytorch/avx512", GINT_TO_POINTER (QP_CPU_AVX512),
                        test_kernels);
  g_test_add_func ("/go-network/as-pytorch/large", test_large);
  g_test_add_func ("/go-network/only-the-top-level-is-large", test_only_top_level_is_large);
  g_test_add_func ("/go-network/reads-ladders", test_ladders);
  g_test_add_func ("/go-network/knows-what-cannot-die", test_safety);
  g_test_add_func ("/go-network/symmetries", test_symmetries);
  return qp_test_run ();
}
