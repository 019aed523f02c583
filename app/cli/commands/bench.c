/* qipan-cli bench: the same search on every run, so its depth and move show any change of
 * behaviour. */
#include "command.h"
#include "output.h"
#include "qp-computer.h"
#include "qp-registry.h"

static gboolean
bench_game (const QpGame *game, GError **error)
{
  g_autoptr (QpComputer) computer = qp_computer_new (
    game, &(QpLimits){ .level = QP_MAX_LEVEL, .nodes = MAX (game->ai->bench_nodes, 1), .seed = 1 });
  g_auto (QpOwnedPosition) sample = { game, qp_game_create_sample (game, error) };
  g_autofree char *move = NULL;
  QpReport report;

  if (sample.position == NULL
      || !qp_computer_search (computer, sample.position, NULL, NULL, NULL, &report, error))
    return FALSE;

  move = game->notation->format_move (sample.position, report.candidates[0].line[0]);
  print_line ("%s: %" G_GUINT64_FORMAT " nodes, %" G_GUINT64_FORMAT " nodes/s, depth %d, move %s",
              game->identity->id, report.nodes,
              report.nodes * 1000 / (guint64) MAX (report.time_ms, 1), report.depth, move);
  return TRUE;
}

gboolean
run_bench (Command *command, GError **error)
{
  const QpRegistry *registry = qp_registry_get_default ();

  if (!command_parse (command, NULL, NULL, 1, error))
    return FALSE;

  if (command_get_argument (command) != NULL)
    {
      const QpGame *game = qp_registry_find (registry, command_get_argument (command), error);

      return game != NULL && bench_game (game, error);
    }

  for (const QpGame *const *game = qp_registry_get_games (registry); *game != NULL; game++)
    if (!bench_game (*game, error))
      return FALSE;
  return TRUE;
}
