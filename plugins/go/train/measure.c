#include "games.h"
#include "train.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static int
find_favourite (const State *state, const Opinion *opinion)
{
  int n_points = qp_grid_count (state->goban.grid), best = n_points;

  for (int point = 0; point < n_points; point++)
    if (opinion->policy[point] > opinion->policy[best]
        && goban_is_legal (&state->goban, goban_vertex (&state->goban, point), state->color))
      best = point;
  return best;
}

/* Every move of every game is as likely to be drawn as any other. */
void
run_predict (char **arguments)
{
  g_autoptr (GPtrArray) games = read_games (arguments[0]);
  g_autoptr (Network) network = open_network (arguments[2]);
  int count = (int) read_number (arguments[1]), n_right = 0;
  QpRandom random = { 1 };
  clock_t spent = 0;
  double share;

  for (int n = 0; n < count;)
    {
      const Game *game = games->pdata[qp_random_below (&random, (int) games->len)];
      int turn = qp_random_below (&random, 400), vertex;
      State state = { .stakes = { 7.5F } };
      Opinion opinion;

      if (turn >= game->n_moves || (vertex = game_replay (game, turn, &state)) == PASS)
        continue;
      spent -= clock ();
      network_judge (network, &state, n++ % N_SYMMETRIES, &opinion);
      spent += clock ();
      n_right += find_favourite (&state, &opinion) == goban_point (&state.goban, vertex);
    }
  share = (double) n_right / count;
  printf ("predicted: %.1f %% ± %.1f of %d moves; %.1f evaluations a second\n", 100 * share,
          196 * sqrt (share * (1 - share) / count), count,
          count * (double) CLOCKS_PER_SEC / (double) spent);
}

void
run_judge (char **arguments)
{
  g_autoptr (GPtrArray) games = read_games (arguments[0]);
  g_autoptr (Network) network = open_network (arguments[3]);
  Stakes stakes = { (float) read_number (arguments[1]), g_str_equal (arguments[2], "territory") };

  for (guint i = 0; i < games->len; i++)
    {
      const Game *game = games->pdata[i];
      State state = { .stakes = stakes };
      Opinion opinion;

      game_replay (game, game->n_moves, &state);
      network_judge (network, &state, 0, &opinion);
      printf ("%d %.4f %.3f %.3f\n", find_favourite (&state, &opinion), opinion.winrate,
              opinion.lead, opinion.doubt);
    }
}
