/* The search, on trees whose first opinions are made up. */
#include "ai/tree.h"
#include "qp-test.h"
#include "rules.h"

#define WILD_LEAD 60.0F

/* Black has one move, after which White is said to lead wildly, with that much @doubt. Returns
 * Black's lead once the network has seen one reply. */
static float
find_lead (float distrust, float doubt)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9", "");
  g_auto (QpOwnedPosition) start = qp_record_get_position_after (record, 0);
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  Tree *tree = tree_new (&(Manner){ .exploration = 1, .temperature = 1, .distrust = distrust });
  Node wild = { .own = { 1, WILD_LEAD }, .doubt = doubt, .weight = 1, .visits = 1, .n_edges = 1 };
  Node root = { .own = { 0.5F, 0 }, .doubt = 1, .n_edges = 1 };
  State state = { 0 };
  Findings findings;

  position_get_state (start.position, &state);
  wild.mean = wild.own;
  wild.edges[0] = (Edge){ NULL, 1, (guint16) goban_vertex (&state.goban, 2 * 9 + 3) };
  root.edges[0] =
    (Edge){ g_memdup2 (&wild, sizeof wild), 1, (guint16) goban_vertex (&state.goban, 4 * 9 + 4) };
  tree_plant (tree, &state, &root, &(Opinion){ 0 });
  g_assert_true (tree_grow (tree, network));
  tree_read (tree, &findings);
  tree_free (tree);
  return findings.candidates[0].lead;
}

static void
test_doubt (void)
{
  g_assert_cmpfloat (find_lead (0, 1), <, -WILD_LEAD / 2);
  g_assert_cmpfloat (find_lead (0, 1000), ==, find_lead (0, 1));
  g_assert_cmpfloat (find_lead (1, 0.01F), <, -WILD_LEAD + 5);
  g_assert_cmpfloat (find_lead (1, 1000), >, -5);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go/tree/a-doubtful-opinion-gives-way-to-a-surer-one", test_doubt);
  return qp_test_run ();
}
