/* The actions that look through a record: its variations, finding, autoplay, and the other games of
 * its collection. */
#include "qp-finder.h"
#include "qp-icon.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

/* Each pair of actions is named "previous-…" and "next-…", or ends so. */
static int
get_direction (GSimpleAction *action)
{
  return strstr (g_action_get_name (G_ACTION (action)), "previous") != NULL ? -1 : 1;
}

static void
on_variation (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_match_switch_variation (qp_window_get_match (self), get_direction (action));
}

static void
on_fork (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_match_seek_fork (qp_window_get_match (self), get_direction (action));
}

static void
on_wheel (QpWindow *self, int steps)
{
  int index = (int) qp_record_get_cursor (qp_window_get_record (self)) + steps;

  /* A slip of the wheel must not hold up a game against the computer. */
  if (qp_game_page_get_setup_bar (self->page) == NULL
      && !qp_match_get_status (qp_window_get_match (self))->thinking)
    qp_match_seek (qp_window_get_match (self), (guint) MAX (index, 0));
}

static QpFindBar *
show_find_bar (QpWindow *self)
{
  qp_window_set_folded (self, FALSE);
  return qp_game_page_ensure_find_bar (self->page);
}

static void
on_find (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (qp_window_is_listing (self))
    qp_window_show_list (self, TRUE);
  else
    qp_find_bar_open (show_find_bar (self));
}

static void
on_find_again (GSimpleAction *action, GVariant *query, gpointer self)
{
  qp_find_bar_find (show_find_bar (self), query != NULL ? g_variant_get_string (query, NULL) : NULL,
                    get_direction (action));
}

static void
on_point_asked (QpWindow *self, QpPoint point)
{
  g_autofree char *name = qp_finder_name_point (qp_window_get_record (self), point);

  qp_find_bar_find (show_find_bar (self), name, 1);
}

void
qp_window_connect_browsing (QpWindow *self, QpBoardView *board)
{
  g_signal_connect_swapped (board, "wheel", G_CALLBACK (on_wheel), self);
  g_signal_connect_swapped (board, "point-asked", G_CALLBACK (on_point_asked), self);
}

void
qp_window_stop_autoplay (QpWindow *self)
{
  if (self->autoplay_source == 0)
    return;

  g_clear_handle_id (&self->autoplay_source, g_source_remove);
  qp_window_set_action_state (self, "autoplay", g_variant_new_boolean (FALSE));
}

/* At the end it starts again from the beginning, and otherwise it stops there. */
static void
autoplay (gpointer data)
{
  QpWindow *self = data;
  const QpRecord *record = qp_window_get_record (self);

  self->autoplay_source = g_timeout_add_once (
    (guint) qp_settings_get_number (self->settings, "autoplay-delay"), autoplay, self);
  qp_match_seek (qp_window_get_match (self),
                 qp_record_is_at_end (record) ? 0 : qp_record_get_cursor (record) + 1);
  if (qp_record_get_current (record)->move != QP_MOVE_NONE)
    qp_application_play (self->application, QP_SOUND_MOVE);
  if (qp_record_is_at_end (record))
    qp_window_stop_autoplay (self);
}

static void
on_autoplay (GSimpleAction *action, GVariant *state, gpointer self)
{
  qp_window_stop_autoplay (self);
  g_simple_action_set_state (action, state);
  if (g_variant_get_boolean (state))
    autoplay (self);
}

gboolean
qp_window_is_listing (QpWindow *self)
{
  return self->game_list != NULL && gtk_widget_get_visible (GTK_WIDGET (self->game_list));
}

/* The list lies over the game's page, and under the toast. */
void
qp_window_show_list (QpWindow *self, gboolean shown)
{
  if (!shown && !qp_window_is_listing (self))
    return;

  if (self->game_list == NULL)
    {
      self->game_list = qp_game_list_new (qp_window_get_record (self));
      gtk_overlay_add_overlay (self->overlay, GTK_WIDGET (self->game_list));
      gtk_widget_insert_before (GTK_WIDGET (self->game_list), GTK_WIDGET (self->overlay),
                                GTK_WIDGET (self->toast));
    }

  qp_window_stop_autoplay (self);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (shown)
    qp_game_list_present (self->game_list);
  else
    gtk_widget_set_visible (GTK_WIDGET (self->game_list), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->page), !shown);
  qp_window_set_action_state (self, "games", g_variant_new_boolean (shown));
  qp_window_refresh (self);
}

/* An autosave goes back to the game that was being edited. */
void
qp_window_reset_list (QpWindow *self)
{
  gboolean many = self->document != NULL && qp_record_get_n_games (qp_window_get_record (self)) > 1;

  if (self->game_list != NULL)
    gtk_overlay_remove_overlay (self->overlay, GTK_WIDGET (g_steal_pointer (&self->game_list)));
  if (self->page != NULL)
    gtk_widget_set_visible (GTK_WIDGET (self->page), TRUE);
  qp_window_set_action_state (self, "games", g_variant_new_boolean (FALSE));

  if (many && self->list_button == NULL)
    gtk_box_prepend (GTK_BOX (self->history_buttons), self->list_button = qp_icon_toggle_new (
                                                        "list", _ ("List of Games"), "win.games"));
  if (self->list_button != NULL)
    gtk_widget_set_visible (self->list_button, many);

  if (many
      && (qp_document_get_source (self->document) != NULL
          || qp_record_get_index (qp_window_get_record (self)) == 0))
    qp_window_show_list (self, TRUE);
  else if (self->document != NULL)
    qp_window_refresh (self);
}

static void
on_games (GSimpleAction *action, GVariant *state, gpointer self)
{
  qp_window_show_list (self, g_variant_get_boolean (state));
}

static void
open_game (QpWindow *self, guint index)
{
  const QpRecord *present = qp_window_get_record (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (QpMatch) match = NULL;
  QpRecord *record;

  if (index != qp_record_get_index (present))
    {
      if ((record = qp_record_open (qp_record_get_collection (present), index, NULL, &error))
          == NULL)
        {
          qp_window_report (self, error->message);
          return;
        }

      qp_record_restore_cursor (record);
      qp_window_turn_to (self, match = qp_match_new (record));
    }
  qp_window_show_list (self, FALSE);
}

static void
on_open_game (GSimpleAction *action, GVariant *number, gpointer self)
{
  open_game (self, (guint) MAX (g_variant_get_int32 (number), 1) - 1);
}

/* In the order of the list, as it has been sorted and searched. */
static void
on_other_game (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;
  const QpRecord *record = qp_window_get_record (self);
  int index = self->game_list != NULL ? qp_game_list_find_neighbour (
                self->game_list, qp_record_get_index (record), get_direction (action))
                                      : (int) qp_record_get_index (record) + get_direction (action);

  if (index >= 0 && (guint) index < qp_record_get_n_games (record))
    open_game (self, (guint) index);
}

void
qp_window_add_browse_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "previous-variation", on_variation },
    { "next-variation", on_variation },
    { "previous-fork", on_fork },
    { "next-fork", on_fork },
    { "find", on_find },
    { "find-text", on_find_again, "s" },
    { "find-previous", on_find_again },
    { "find-next", on_find_again },
    { "autoplay", NULL, NULL, "false", on_autoplay },
    { "games", NULL, NULL, "false", on_games },
    { "open-game", on_open_game, "i" },
    { "previous-game", on_other_game },
    { "next-game", on_other_game },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
