/* qipan-cli bench: times a fixed search, and gives a signature that changes if the engine's
 * behaviour does. */
#include "command.h"
#include "output.h"
#include "qp-computer.h"
#include "qp-registry.h"

#include <glib/gi18n.h>

#define SIGNED_MOVES 20

/* Whole numbers alone, as the last bits of a network in floats differ between processors. An engine
 * that counts no visits has its win rate from a whole score. */
static guint64
hash_report (guint64 hash, const QpReport *report)
{
  const QpCandidate *best = &report->candidates[0];

  hash = qp_scramble (hash + report->nodes) + (guint64) report->depth;
  hash = qp_scramble (hash) + (best->visits > 0 ? best->visits : (guint64) (best->winrate * 1e4));
  for (int i = 0; i < best->length; i++)
    hash = qp_scramble (hash) + best->line[i];
  return hash;
}

/* Hashes every search of a short game from @start, of the top level against each level in turn. */
static gboolean
sign (const QpOwnedPosition *start, guint64 *signature, GError **error)
{
  const QpGame *game = start->game;
  g_autoptr (QpPlayer) engine = qp_computer_new_analyst (game);
  g_auto (QpOwnedPosition) now = qp_owned_position_copy (game, start->position);
  QpLimits limits = { .nodes = game->ai->bench_nodes / SIGNED_MOVES / 2 + 1, .seed = 1 };
  QpReport report;

  for (int i = 0;
       i < SIGNED_MOVES && game->rules->get_outcome (now.position).phase == QP_PHASE_PLAYING; i++)
    {
      limits.level = QP_MAX_LEVEL - (i % 2 == 0 ? 0 : i / 2);
      if (!qp_player_think (engine, &(QpPositionHistory){ now, NULL, now }, &limits, NULL, NULL,
                            NULL, &report, error)
          || !qp_game_play (game, now.position, report.candidates[0].line[0], error))
        return FALSE;
      *signature = hash_report (*signature, &report);
    }
  return TRUE;
}

static char *
time_search (const QpOwnedPosition *start, GError **error)
{
  g_autoptr (QpComputer) computer =
    qp_computer_new (start->game, &(QpLimits){ .level = QP_MAX_LEVEL,
                                               .nodes = MAX (start->game->ai->bench_nodes, 1),
                                               .seed = 1 });
  g_autofree char *move = NULL;
  QpReport report;

  if (!qp_computer_search (computer, start->position, NULL, NULL, NULL, &report, error))
    return NULL;

  move = start->game->notation->format_move (start->position, report.candidates[0].line[0]);
  return g_strdup_printf (
    "%" G_GUINT64_FORMAT " nodes, %" G_GUINT64_FORMAT " nodes/s, depth %d, move %s, ", report.nodes,
    report.nodes * 1000 / (guint64) MAX (report.time_ms, 1), report.depth, move);
}

static gboolean
bench_game (const QpGame *game, gboolean untimed, GError **error)
{
  g_auto (QpOwnedPosition) sample = { game, qp_game_create_sample (game, error) };
  g_autofree char *timing = NULL;
  guint64 signature = 0;

  if (sample.position == NULL || (!untimed && (timing = time_search (&sample, error)) == NULL)
      || !sign (&sample, &signature, error))
    return FALSE;

  print_line ("%s: %ssignature %08x", game->identity->id, untimed ? "" : timing,
              (guint32) qp_scramble (signature));
  return TRUE;
}

gboolean
run_bench (Command *command, GError **error)
{
  const QpRegistry *registry = qp_registry_get_default ();
  gboolean untimed = FALSE;
  const GOptionEntry entries[] = {
    { "signature", 0, 0, G_OPTION_ARG_NONE, &untimed, N_ ("Give only the signature") },
    { NULL },
  };

  if (!command_parse (command, entries, NULL, 1, error))
    return FALSE;

  if (command_get_argument (command) != NULL)
    {
      const QpGame *game = qp_registry_find (registry, command_get_argument (command), error);

      return game != NULL && bench_game (game, untimed, error);
    }

  for (const QpGame *const *game = qp_registry_get_games (registry); *game != NULL; game++)
    if (!bench_game (*game, untimed, error))
      return FALSE;
  return TRUE;
}
