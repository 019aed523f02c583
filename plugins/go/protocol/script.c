#include "script.h"

#include "analysis.h"

void
script_add_move (GPtrArray *script, const QpPosition *position, QpSide side, QpMove move)
{
  GString *command = g_string_new (side == QP_SIDE_FIRST ? "play B" : "play W");

  append_move (command, position, move);
  g_ptr_array_add (script, g_string_free (command, FALSE));
}

/* KGS names four rule sets. KataGo can be told any. */
static void
add_rules (GPtrArray *script, Ruleset rules, const char *const *commands)
{
  static const char *const kgs_names[] = {
    [RULESET_CHINESE] = "chinese",
    [RULESET_JAPANESE] = "japanese",
    [RULESET_AGA] = "aga",
    [RULESET_NEW_ZEALAND] = "new_zealand",
    [RULESET_TROMP_TAYLOR] = "new_zealand",
  };
  g_autofree char *spelt = ruleset_spell_out (&rules);
  gboolean kgs = g_strv_contains (commands, "kgs-rules");
  gboolean is_exact = kgs && rules.id != RULESET_TROMP_TAYLOR
                      && memcmp (&rules, &rulesets[rules.id], sizeof rules) == 0;

  if (!is_exact && g_strv_contains (commands, "kata-set-rules"))
    g_ptr_array_add (script, g_strconcat ("kata-set-rules ", spelt, NULL));
  else if (kgs)
    g_ptr_array_add (script, g_strconcat ("kgs-rules ", kgs_names[rules.id], NULL));
}

/* With no @command that takes them all, they are played one after another. An engine that heeds
 * the last moves is misled by that, and one that counts territory may charge a point for each. */
static void
add_stones (GPtrArray *script, const QpPosition *start, const char *command, gboolean with_colors)
{
  const Goban *goban = &start->goban;
  g_autoptr (GString) line = g_string_new (command);

  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int color = goban->colors[goban_vertex (goban, point)];

      if (color != EMPTY && command == NULL)
        script_add_move (script, start, (QpSide) (color - BLACK), qp_move_place (point));
      else if (color != EMPTY)
        append_move (g_string_append (line, !with_colors     ? ""
                                            : color == BLACK ? " B"
                                                             : " W"),
                     start, qp_move_place (point));
    }
  if (command != NULL)
    g_ptr_array_add (script, g_strdup (line->str));
}

/* What the engine cannot see on the board goes into the komi: prisoners taken before @start, and
 * the points for a handicap that is no longer there. */
void
script_add_setup (GPtrArray *script, const QpPosition *start, const char *const *commands)
{
  QpGrid grid = start->goban.grid;
  int n_stones = qp_grid_count (grid) - start->goban.n_empty;
  gboolean all_black = n_stones > 0 && memchr (start->goban.colors, WHITE, N_VERTICES) == NULL;
  gboolean is_handicap = all_black && n_stones >= 2 && n_stones == start->handicap
                         && g_strv_contains (commands, "set_free_handicap");
  int prisoners = start->captures[QP_SIDE_SECOND] - start->captures[QP_SIDE_FIRST];
  g_autofree char *komi =
    qp_text_from_number (start->komi + (start->rules.by_territory ? prisoners : 0)
                         + (is_handicap ? 0 : get_handicap_bonus (start)));
  Ruleset rules = start->rules;

  /* KataGo takes any black stones alone for a handicap. */
  if (all_black && !is_handicap)
    rules.bonus = BONUS_NONE;

  g_ptr_array_add (script,
                   grid.columns == grid.rows
                     ? g_strdup_printf ("boardsize %d", grid.rows)
                     : g_strdup_printf ("rectangular_boardsize %d %d", grid.columns, grid.rows));
  g_ptr_array_add (script, g_strdup ("clear_board"));
  add_rules (script, rules, commands);
  g_ptr_array_add (script, g_strconcat ("komi ", komi, NULL));

  if (is_handicap)
    add_stones (script, start, "set_free_handicap", FALSE);
  else if (n_stones > 0)
    add_stones (script, start, g_strv_contains (commands, "set_position") ? "set_position" : NULL,
                TRUE);
}
