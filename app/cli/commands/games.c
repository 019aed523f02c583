/* qipan-cli games: one line a plugin, its id first. */
#include "command.h"
#include "output.h"
#include "qp-registry.h"

gboolean
run_games (Command *command, GError **error)
{
  if (!command_parse (command, NULL, NULL, 0, error))
    return FALSE;

  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    print_line ("%s\t%s\tGM[%d]", (*game)->identity->id, qp_game_get_name (*game),
                (*game)->identity->sgf_game);
  return TRUE;
}
