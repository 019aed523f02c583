/* The editor's actions: its tools, the game's information, deleting, and setting a position up. */
#include "qp-edit.h"
#include "qp-info-form.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

/* QP_MARK_LAST stands for no mark. */
static const struct
{
  const char *name;
  QpPointerMode mode;
  QpMarkKind kind;
} tools[] = {
  { "play", QP_POINTER_PLAYS, QP_MARK_LAST },
  { "triangle", QP_POINTER_STROKES, QP_MARK_TRIANGLE },
  { "square", QP_POINTER_STROKES, QP_MARK_SQUARE },
  { "circle", QP_POINTER_STROKES, QP_MARK_CIRCLE },
  { "cross", QP_POINTER_STROKES, QP_MARK_CROSS },
  { "arrow", QP_POINTER_LINKS, QP_MARK_ARROW },
  { "number", QP_POINTER_STROKES, QP_MARK_LAST },
  { "label", QP_POINTER_STROKES, QP_MARK_LAST },
};

/* The place of the tool that @name names, or -1. */
static int
find_tool (GVariant *name)
{
  int tool = G_N_ELEMENTS (tools) - 1;

  while (tool >= 0 && !g_str_equal (tools[tool].name, g_variant_get_string (name, NULL)))
    tool--;
  return tool;
}

static int
get_tool (QpWindow *self)
{
  g_autoptr (GVariant) name =
    g_action_get_state (g_action_map_lookup_action (G_ACTION_MAP (self), "tool"));

  return find_tool (name);
}

void
qp_window_update_editing (QpWindow *self)
{
  gboolean editing = self->document != NULL && qp_match_is_editing (qp_window_get_match (self));

  qp_window_set_action_state (self, "edit", g_variant_new_boolean (editing));
  if (!editing)
    qp_window_set_action_state (self, "tool", g_variant_new_string (tools[0].name));
  if (self->document != NULL)
    qp_board_view_set_pointer_mode (qp_game_page_get_board (self->page),
                                    qp_game_page_get_setup_bar (self->page) != NULL
                                      ? QP_POINTER_STROKES
                                      : tools[get_tool (self)].mode);
}

static void
on_edit (GSimpleAction *action, GVariant *state, gpointer self)
{
  qp_window_show_list (self, FALSE);
  qp_match_set_editing (qp_window_get_match (self), g_variant_get_boolean (state));
}

static void
on_tool (GSimpleAction *action, GVariant *name, gpointer self)
{
  if (find_tool (name) < 0)
    return;

  if (!qp_match_is_editing (qp_window_get_match (self)))
    qp_match_set_editing (qp_window_get_match (self), TRUE);
  g_simple_action_set_state (action, name);
  qp_window_update_editing (self);
}

static void
add_label (QpWindow *self, QpPoint point, gboolean number)
{
  const char *typed = qp_edit_bar_get_label (qp_game_page_get_edit_bar (self->page));
  g_autofree char *next = qp_markup_next_label (
    &qp_record_get_current (qp_window_get_record (self))->node->props, number);

  qp_edit_toggle_label (qp_window_get_match (self), point, number || *typed == '\0' ? next : typed);
}

void
qp_window_on_stroke (QpWindow *self, QpPoint from, QpPoint to)
{
  int tool = get_tool (self);

  if (qp_game_page_get_setup_bar (self->page) != NULL)
    qp_setup_bar_stroke (qp_game_page_get_setup_bar (self->page), from, to);
  else if (to == QP_POINT_NONE)
    return;
  else if (tools[tool].kind == QP_MARK_ARROW)
    qp_edit_toggle_mark (qp_window_get_match (self), QP_MARK_ARROW, from, to);
  else if (tools[tool].kind != QP_MARK_LAST)
    qp_edit_toggle_mark (qp_window_get_match (self), tools[tool].kind, to, QP_POINT_NONE);
  else
    add_label (self, to, g_str_equal (tools[tool].name, "number"));
}

static void
on_delete_branch (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_edit_delete (qp_window_get_match (self));
  qp_window_tell (self, _ ("Deleted the branch. Undo brings it back"));
}

static void
on_set_comment (GSimpleAction *action, GVariant *text, gpointer self)
{
  qp_edit_set_comment (qp_window_get_match (self), g_variant_get_string (text, NULL));
}

static void
on_info (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_info_form_show (self, qp_window_get_match (self));
}

static void
set_setting_up (QpWindow *self, gboolean setting_up)
{
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  qp_game_page_set_setting_up (self->page, setting_up);
  qp_window_refresh (self);
}

static void
on_set_up (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_window_stop_autoplay (self);
  qp_window_show_list (self, FALSE);
  qp_match_set_editing (qp_window_get_match (self), TRUE);
  set_setting_up (self, TRUE);
}

static void
on_set_up_cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_setting_up (self, FALSE);
}

static void
on_set_up_done (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;
  QpSetupBar *bar = qp_game_page_get_setup_bar (self->page);
  g_autoptr (QpScene) scene = qp_setup_bar_build_scene (bar);
  g_autoptr (GError) error = NULL;
  QpRecord *record = NULL;

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "set-up-play"))
    record =
      qp_edit_start_from (qp_window_get_match (self), scene, qp_setup_bar_get_turn (bar), &error);
  else
    qp_edit_set_up (qp_window_get_match (self), scene, qp_setup_bar_get_turn (bar), &error);

  if (error != NULL)
    qp_window_refuse (self, error->message);
  else
    set_setting_up (self, FALSE);
  if (record != NULL)
    qp_window_play_computer (self, record);
}

/* Backs out of one thing at a time. */
static void
on_escape (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;

  if (self->awaited != NULL)
    g_cancellable_cancel (self->awaited);
  else if (qp_window_is_listing (self))
    qp_window_show_list (self, FALSE);
  else if (gtk_window_get_focus (data) != NULL)
    gtk_window_set_focus (data, NULL);
  else if (self->document != NULL && qp_game_page_get_setup_bar (self->page) != NULL)
    set_setting_up (self, FALSE);
  else if (get_tool (self) > 0)
    gtk_widget_activate_action (data, "win.tool", "s", tools[0].name);
  qp_window_stop_autoplay (self);
}

void
qp_window_add_edit_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "edit", NULL, NULL, "false", on_edit },
    { "tool", NULL, "s", "'play'", on_tool },
    { "delete-branch", on_delete_branch },
    { "set-comment", on_set_comment, "s" },
    { "info", on_info },
    { "set-up", on_set_up },
    { "set-up-cancel", on_set_up_cancel },
    { "set-up-keep", on_set_up_done },
    { "set-up-play", on_set_up_done },
    { "escape", on_escape },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
