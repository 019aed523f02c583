/* Plugins that the registry must cope with: one from a later interface, one that lacks its rules,
 * and one built when the table and its parts were shorter, which has no engine. ODDITY names which.
 */
#define qp_plugin_get_game get_example
#include "../example/reversi.c" /* NOLINT: the same game, behind a different table */
#undef qp_plugin_get_game

G_MODULE_EXPORT const QpGame *qp_plugin_get_game (void);

static int
must_not_be_seen (const QpPosition *position, QpSide side)
{
  return -1;
}

const QpGame *
qp_plugin_get_game (void)
{
  static QpGame game;
  static QpRules older_rules;

  game = *get_example ();
  if (g_str_equal (ODDITY, "FUTURE"))
    game.abi_version++;
  if (g_str_equal (ODDITY, "INCOMPLETE"))
    game.rules = NULL;

  /* Whatever lies past an old plugin's end is not its own, and must not be read. */
  if (g_str_equal (ODDITY, "OLDER"))
    {
      older_rules = rules;
      older_rules.size = G_STRUCT_OFFSET (QpRules, get_captures);
      older_rules.get_captures = must_not_be_seen;
      game.rules = &older_rules;
      game.ai = NULL;
      game.size = G_STRUCT_OFFSET (QpGame, scoring);
      game.scoring = (const QpScoring *) (gconstpointer) &rules;
    }
  return &game;
}
