#include "qp-prompt-bar.h"

#include "qp-widgets.h"

#define BUTTONS_PER_LINE 8

static void
add_buttons (GtkWidget *bar, const QpGame *game, const QpPosition *position)
{
  QpMove moves[QP_MAX_MOVES];
  int n_moves = game->rules->list_moves (position, moves);
  GtkWidget *buttons =
    g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                  "max-children-per-line", BUTTONS_PER_LINE, "visible", FALSE, NULL);

  for (int i = 0; i < n_moves; i++)
    if (qp_move_to (moves[i]) == QP_POINT_NONE && qp_game_is_declaration (game, position, moves[i]))
      {
        g_autofree char *label = qp_game_label_move (game, position, moves[i], NULL);
        g_autofree char *text = game->notation->format_move (position, moves[i]);
        GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", label, "focus-on-click", FALSE, "action-target",
                        g_variant_new_string (text), "action-name", "win.play", NULL);

        gtk_flow_box_append (
          GTK_FLOW_BOX (buttons),
          g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL));
        gtk_widget_set_visible (buttons, TRUE);
      }
  gtk_box_append (GTK_BOX (bar), buttons);
}

GtkWidget *
qp_prompt_bar_new (QpMatch *match)
{
  const QpGame *game = qp_record_get_game (qp_match_get_record (match));
  const QpPosition *position = qp_record_get_position (qp_match_get_record (match));
  const char *prompt = qp_game_get_prompt (game, position);
  GtkWidget *bar;

  if (prompt == NULL || !qp_match_check_turn (match, NULL))
    return NULL;

  bar = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  gtk_widget_add_css_class (bar, "banner");
  gtk_box_append (GTK_BOX (bar), qp_paragraph_new (prompt, "prompt"));
  add_buttons (bar, game, position);
  return bar;
}
