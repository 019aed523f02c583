/* Plays each level against the one below, and level 1 against random moves, with sides swapped.
 * Usage: bench-levels GAME GAMES TOP-LEVEL [OPTION=VALUE…] */
#include "qp-computer.h"
#include "qp-count.h"
#include "qp-registry.h"

#include <stdlib.h>

#define MAX_PLIES 1000

/* Random play passes only when the other side has, or it would never finish a counted game. */
static QpMove
choose_at_random (const QpGame *game, const QpPosition *position, QpMove last, QpRandom *random)
{
  QpMove moves[QP_MAX_MOVES];
  int count = game->rules->list_moves (position, moves);

  if (last == QP_MOVE_PASS && qp_game_is_legal (game, position, QP_MOVE_PASS))
    return QP_MOVE_PASS;
  return moves[qp_random_below (random, count)];
}

static QpSide
judge (const QpGame *game, const QpPosition *position)
{
  QpOutcome outcome = game->rules->get_outcome (position);
  g_autoptr (QpCount) count =
    outcome.phase == QP_PHASE_COUNTING ? qp_count_new (game, position) : NULL;

  if (count == NULL)
    return outcome.phase == QP_PHASE_OVER ? outcome.winner : QP_SIDE_NONE;

  qp_count_propose (count, NULL);
  return qp_count_get_result (count).winner;
}

/* Level 0 is random play. */
static QpSide
play_game (const QpGame *game, const QpOptions *options, const int levels[2], int *plies)
{
  g_auto (QpHeld) held = { game, game->rules->create (options, NULL) };
  g_autoptr (QpComputer) first = qp_computer_new (game, &(QpLimits){ .level = levels[0] });
  g_autoptr (QpComputer) second = qp_computer_new (game, &(QpLimits){ .level = levels[1] });
  QpRandom random = { g_random_int () };
  QpMove move = QP_MOVE_NONE;

  for (int ply = 0;
       ply < MAX_PLIES && game->rules->get_outcome (held.position).phase == QP_PHASE_PLAYING; ply++)
    {
      QpSide turn = game->rules->get_turn (held.position);
      g_autoptr (GError) error = NULL;
      QpReport report;

      if (levels[turn] == 0)
        move = choose_at_random (game, held.position, move, &random);
      else if (qp_computer_search (turn == QP_SIDE_FIRST ? first : second, held.position, NULL,
                                   NULL, NULL, &report, &error))
        move = report.candidates[0].line[0];

      g_assert_no_error (error);
      qp_game_play (game, held.position, move, &error);
      g_assert_no_error (error);
      (*plies)++;
    }
  return judge (game, held.position);
}

static void
compare (const QpGame *game, const QpOptions *options, int level, int n_games)
{
  int wins = 0, draws = 0, plies = 0;

  for (int i = 0; i < n_games; i++)
    {
      QpSide higher = (QpSide) (i % 2);
      QpSide winner =
        play_game (game, options, (int[]){ level - higher, level - 1 + higher }, &plies);

      wins += winner == higher;
      draws += winner == QP_SIDE_NONE;
    }
  g_print ("%s, level %d against %d: +%d =%d -%d, %.0f %%, %d moves a game\n", game->identity->id,
           level, level - 1, wins, draws, n_games - wins - draws,
           (wins + draws / 2.0) * 100 / n_games, plies / n_games);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (QpOptions) options = NULL;
  gint64 n_games = 0, top = 0;
  const QpGame *game;

  g_assert_cmpint (argc, >=, 4);
  game = qp_registry_find (qp_registry_get_default (), argv[1], &error);
  g_assert_no_error (error);
  g_assert_true (g_ascii_string_to_signed (argv[2], 10, 1, G_MAXINT, &n_games, NULL)
                 && g_ascii_string_to_signed (argv[3], 10, 1, QP_MAX_LEVEL, &top, NULL));

  options = qp_options_new (game->options->game);
  for (int i = 4; i < argc; i++)
    {
      g_auto (GStrv) pair = g_strsplit (argv[i], "=", 2);

      qp_options_set (options, pair[0], pair[1], &error);
      g_assert_no_error (error);
    }

  for (int level = 1; level <= top; level++)
    compare (game, options, level, (int) n_games);
  return EXIT_SUCCESS;
}
