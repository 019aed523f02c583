/* qipan-cli perft: the number of ways to play N moves, which tests a game's rules. */
#include "output.h"
#include "position.h"

#include <glib/gi18n.h>

#define MAX_DEPTH 20

static guint64
count_leaves (const QpGame *game, const QpPosition *position, int depth, gboolean at_root)
{
  QpMove moves[QP_MAX_MOVES];
  int n_moves = game->rules->list_moves (position, moves);
  guint64 leaves = 0;

  if (depth == 1)
    return (guint64) n_moves;

  for (int i = 0; i < n_moves; i++)
    {
      g_auto (QpOwnedPosition) next = qp_owned_position_copy (game, position);

      game->rules->play (next.position, moves[i], NULL);
      leaves += count_leaves (game, next.position, depth - 1, FALSE);
      if (at_root)
        print_progress ((i + 1.0) / n_moves);
    }
  return leaves;
}

gboolean
run_perft (Command *command, GError **error)
{
  g_autofree char *depth_text = NULL;
  const GOptionEntry entries[] = {
    TEXT_OPTION ("depth", 0, &depth_text, N_ ("How many moves"), "N"), { NULL }
  };
  g_autoptr (QpRecord) record = parse_position (command, entries, error);
  gint64 depth = 0;

  if (record == NULL)
    return FALSE;
  if (depth_text == NULL)
    return fail_usage (error, _ ("Give the depth with --depth N"));
  if (!read_number ("depth", depth_text, 0, MAX_DEPTH, &depth, error))
    return FALSE;

  print_line ("%" G_GUINT64_FORMAT,
              depth == 0 ? 1
                         : count_leaves (qp_record_get_game (record),
                                         qp_record_get_position (record), (int) depth, TRUE));
  return TRUE;
}
