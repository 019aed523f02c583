#include "train.h"

#include "ai/endgame.h"
#include "ai/tactics.h"
#include "ai/tree.h"
#include "rules.h"

#include <stdio.h>

static void
start_game (State *state, QpGrid grid, QpRandom *random)
{
  int handicap =
    qp_random_chance (random, 20) ? 2 + qp_random_below (random, MIN (grid.rows / 2 - 1, 8)) : 0;
  guint8 stones[MAX_POINTS] = { 0 };

  get_handicap_stones (grid, handicap, stones);
  *state = (State){ .color = handicap > 0 ? WHITE : BLACK };
  goban_init (&state->goban, grid, stones);
  printf ("%d %d", grid.rows, handicap);
  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    if (stones[point] != EMPTY)
      printf (" %d", point);
}

/* Late in a game the moves are surveyed, as the engine's are, so that it comes to an end. */
static int
draw_move (Network *network, const State *state, gboolean late, float temperature, QpRandom *random)
{
  guint8 prospects[N_VERTICES] = { 0 };
  double draw = qp_random_unit (random);
  Opinion opinion;
  Node node;

  network_judge (network, state, qp_random_below (random, N_SYMMETRIES), &opinion);
  for (int i = 0; i < state->goban.n_empty; i++)
    prospects[state->goban.empties[i]] =
      !is_own_eye (&state->goban, state->goban.empties[i], state->color);
  if (late && !classify_moves (network, state, &opinion, prospects)
      && qp_random_chance (random, 50))
    return PASS;

  list_edges (state, &opinion, prospects, temperature, &node);
  for (int i = 0; i < node.n_edges; i++)
    if ((draw -= node.edges[i].prior) < 0)
      return node.edges[i].vertex;
  return PASS;
}

void
run_play (char **arguments)
{
  QpGrid grid = { (int) read_number (arguments[0]), (int) read_number (arguments[0]) };
  QpRandom random = { qp_scramble ((guint64) read_number (arguments[2])) };
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  int n_points = qp_grid_count (grid);

  if (grid.rows < 9 || grid.rows > 19 || grid.rows % 2 == 0)
    g_error ("The size must be odd, from 9 to 19");

  for (int count = (int) read_number (arguments[1]); count > 0; count--)
    {
      float temperature = 0.6F + 0.7F * (float) qp_random_unit (&random);
      State state;

      start_game (&state, grid, &random);
      for (int ply = 0, passes = 0; passes < 3 && ply < n_points * 3 / 2; ply++)
        {
          int vertex = draw_move (network, &state, ply > n_points * 2 / 3, temperature, &random);

          passes = vertex == PASS ? passes + 1 : 0;
          printf (" %d", vertex == PASS ? n_points : goban_point (&state.goban, vertex));
          state_play (&state, vertex);
        }
      printf ("\n");
    }
}
