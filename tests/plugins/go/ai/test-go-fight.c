/* How far a problem's fight reaches, and what is taken for granted at its border. */
#include "../diagram.h"
#include "rules.h"
#include "solver/fight.h"

#define BELOW "/.........../.........../.........../.........../.........../.........../..........."

static void
find (LocalFight *fight, const char *diagram)
{
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  g_autoptr (QpRecord) record = set_up (diagram, "");
  State state = { qp_record_get_position (record)->goban, BLACK };

  g_assert_true (fight_find (fight, network, &state, NULL, PASS));
  g_assert_cmpint (fight->defender, ==, WHITE);
}

static int
locate (const LocalFight *fight, int column, int row)
{
  return (row + 1) * STRIDE + column + 1 + fight->shift;
}

/* Black's three stones in the corner have one eye, and White can cut them off. */
static void
test_island (void)
{
  LocalFight fight;

  find (&fight, ".X........./XX.O..OX.../...OOOOX.../..XXXXXX..." BELOW);
  g_assert_cmpint (fight.wider[locate (&fight, 0, 0)], ==, PLACE_OPEN);
  g_assert_cmpint (fight.wider[locate (&fight, 1, 1)], ==, PLACE_OPEN);
  g_assert_cmpint (fight.wider[locate (&fight, 3, 3)], ==, PLACE_WALL);
}

static void
test_gaps (void)
{
  guint8 places[N_VERTICES];
  LocalFight fight;

  find (&fight, "...OX....../OOOOX....../XXXXX....../..........." BELOW);
  g_assert_false (fight_find_gaps (&fight, places));

  find (&fight, ".........../..O......../OOOX.X...../XXXX......." BELOW);
  g_assert_true (fight_find_gaps (&fight, places));
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (places[vertex] != fight.wider[vertex])
      {
        g_assert_cmpint (places[vertex], ==, PLACE_GAP);
        g_assert_cmpint (fight.state.goban.colors[vertex], ==, EMPTY);
        g_assert_cmpint (row_of (vertex), <=, 1);
      }
}

/* Black fills the last liberty that White's stone has inside the arena. */
static void
test_stone_by_a_gap (void)
{
  g_autoptr (QpRecord) record = set_up (".O./XX./...", "");
  const Goban *goban = &qp_record_get_position (record)->goban;
  guint8 places[N_VERTICES] = { 0 };

  places[goban_vertex (goban, 0)] = PLACE_OPEN;
  places[goban_vertex (goban, 1)] = PLACE_TARGET;
  for (int open = FALSE; open <= TRUE; open++)
    {
      Layout layout;
      Arena arena;

      places[goban_vertex (goban, 2)] = open ? PLACE_GAP : PLACE_WALL;
      g_assert_true (arena_init (&arena, goban, places, WHITE));
      arena_get_layout (&arena, goban, BLACK, &layout);
      g_assert_true (arena_play (&arena, &layout, 0));
      g_assert_cmpint (bits_any (layout.stones[DEFENDER]), ==, open);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go/fight/stones-that-can-be-cut-off-are-no-wall", test_island);
  g_test_add_func ("/go/fight/an-open-edge-has-gaps", test_gaps);
  g_test_add_func ("/go/fight/a-stone-by-a-gap-is-not-taken", test_stone_by_a_gap);
  return qp_test_run ();
}
