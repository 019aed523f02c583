/* A window's LAN game: taking it up, its actions, and letting it go. */
#include "qp-dialog.h"
#include "qp-host-form.h"
#include "qp-join-form.h"
#include "qp-lan-text.h"
#include "qp-paths.h"
#include "qp-saved-seat.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

#define MAX_TOAST 120 /* characters of a message */

static QpLan *
get_lan (QpDocument *document)
{
  return document != NULL ? g_object_get_data (G_OBJECT (document), "lan") : NULL;
}

/* A game that is over may have been edited since, so its autosave is left alone. */
void
qp_window_start_lan (QpWindow *self, QpLan *lan)
{
  QpWriteQueue *writer = qp_application_get_write_queue (self->application);
  QpMatch *match = qp_lan_get_match (lan);
  g_autoptr (GFile) draft = qp_lan_get_draft (lan);
  g_autoptr (QpDocument) document = qp_match_is_remote (match)
                                      ? qp_document_new_with_draft (match, draft, writer)
                                      : qp_document_new (match, NULL, writer);

  g_object_set_data_full (G_OBJECT (document), "lan", g_object_ref (lan), g_object_unref);
  qp_window_replace_document (self, document);
}

gboolean
qp_window_is_engaged (QpWindow *self, QpDocument *document)
{
  return self->lan != NULL && get_lan (document) != self->lan
         && qp_lan_get_phase (self->lan) < QP_LAN_LEAVING
         && qp_lan_get_side (self->lan) != QP_SIDE_NONE
         && qp_lan_game_is_live (qp_lan_get_game (self->lan));
}

void
qp_window_release_port (QpWindow *self, guint16 port)
{
  if (self->lan == NULL || qp_lan_get_port (self->lan) != port || qp_window_is_engaged (self, NULL))
    return;

  qp_lan_leave (self->lan);
  qp_lan_suspend (self->lan);
}

static void
on_changed (QpWindow *self)
{
  gboolean asks = qp_lan_has_question (self->lan);

  if (asks && !self->asked)
    {
      g_autofree char *question = qp_lan_describe (self->lan);

      qp_application_play (self->application, QP_SOUND_MESSAGE);
      qp_window_say (self, question);
    }
  self->asked = asks;
  qp_window_refresh (self);
}

static void
on_said (QpWindow *self, const QpChatLine *line)
{
  g_autofree char *start =
    g_utf8_substring (line->text, 0, MIN (g_utf8_strlen (line->text, -1), MAX_TOAST));
  g_autofree char *text = g_strconcat (line->name, ": ", start, NULL);

  if (line->side == qp_lan_get_side (self->lan))
    return;
  if (line->side != QP_SIDE_NONE)
    qp_application_play (self->application, QP_SOUND_MESSAGE);
  if (self->folded)
    qp_window_tell (self, "%s", text);
  else
    qp_window_say (self, text);
}

static void
on_noticed (QpWindow *self, const char *text)
{
  qp_window_tell (self, "%s", text);
}

static void
keep_chat (QpWindow *self)
{
  qp_lan_keep_chat (self->lan, qp_settings_get_flag (self->settings, "keep-chat"));
}

/* A game in play keeps its seat, and the start page offers it. */
static void
let_go (QpWindow *self)
{
  gboolean engaged = qp_window_is_engaged (self, NULL);
  g_autoptr (QpLan) lan = g_steal_pointer (&self->lan);

  g_signal_handlers_disconnect_by_data (lan, self);
  g_signal_handlers_disconnect_by_func (self->settings, keep_chat, self);
  (engaged ? qp_lan_suspend : qp_lan_leave) (lan);
}

void
qp_window_follow_lan (QpWindow *self)
{
  QpLan *lan = get_lan (self->document);

  if (self->lan != NULL && self->lan != lan)
    let_go (self);
  if (lan == NULL || self->lan == lan)
    return;

  self->lan = g_object_ref (lan);
  g_signal_connect_swapped (lan, "started", G_CALLBACK (qp_window_start_lan), self);
  g_signal_connect_swapped (lan, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (lan, "said", G_CALLBACK (on_said), self);
  g_signal_connect_swapped (lan, "noticed", G_CALLBACK (on_noticed), self);
  g_signal_connect_swapped (self->settings, "notify::keep-chat", G_CALLBACK (keep_chat), self);
  keep_chat (self);
}

static void
on_host (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  QpHostForm *form =
    qp_host_form_show (self, QP_WINDOW (self)->settings, qp_window_get_game (self));

  g_signal_connect_swapped (form, "port-wanted", G_CALLBACK (qp_window_release_port), self);
  g_signal_connect_swapped (form, "started", G_CALLBACK (qp_window_start_lan), self);
}

static void
on_join (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_signal_connect_swapped (qp_join_form_show (self, QP_WINDOW (self)->settings), "started",
                            G_CALLBACK (qp_window_start_lan), self);
}

static void
read_seat (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  QpSavedSeat *seat = qp_saved_seat_read (file, &error);

  if (seat != NULL)
    g_task_return_pointer (task, seat, (GDestroyNotify) qp_saved_seat_free);
  else
    g_task_return_error (task, error);
}

static void
on_seat_read (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpSavedSeat) seat = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *own = NULL;
  g_autoptr (QpLan) lan = NULL;

  if (!qp_window_task_check (window_task, error) || seat->game == NULL)
    return;

  own = qp_settings_get_text (window_task->window->settings, "lan-address");
  lan = qp_saved_seat_resume (seat, own, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    g_prefix_error_literal (&error, _ ("That game may be open already. "));
  if (qp_window_task_check (window_task, error))
    qp_window_start_lan (window_task->window, lan);
}

static void
on_resume_seat (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = qp_window_task_parse_target (name);
  g_autoptr (GTask) task = g_task_new (file, NULL, on_seat_read, qp_window_task_new (self, file));

  g_task_run_in_thread (task, read_seat);
}

static void
on_seat_deleted (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  g_autoptr (GError) error = NULL;

  g_file_delete_finish (G_FILE (file), result, &error);
  if (qp_window_task_check (window_task, error) && window_task->window->document == NULL)
    qp_window_show_start_page (window_task->window);
}

static void
on_forget_seat (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = qp_window_task_parse_target (name);
  g_autofree char *path = qp_get_seat_dir ();
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  if (g_file_has_parent (file, folder))
    g_file_delete_async (file, G_PRIORITY_DEFAULT, NULL, on_seat_deleted,
                         qp_window_task_new (self, file));
}

static void
on_answer (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_lan_answer (QP_WINDOW (self)->lan,
                 g_str_equal (g_action_get_name (G_ACTION (action)), "accept"));
}

static void
on_offer_draw (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_lan_offer (QP_WINDOW (self)->lan, QP_OFFER_DRAW);
}

static void
on_say (GSimpleAction *action, GVariant *text, gpointer self)
{
  g_autoptr (GError) error = NULL;

  if (!qp_lan_say (QP_WINDOW (self)->lan, g_variant_get_string (text, NULL), &error))
    qp_window_refuse (self, error->message);
}

static void
on_chat (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_window_set_folded (self, FALSE);
  gtk_widget_grab_focus (qp_chat_view_get_entry (qp_game_page_get_chat (QP_WINDOW (self)->page)));
}

static void
on_leave (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_lan_leave (QP_WINDOW (self)->lan);
}

/* The game may have ended while the question stood. */
static void
on_confirmed (GtkWindow *dialog, const char *action)
{
  QpWindow *self = QP_WINDOW (gtk_window_get_transient_for (dialog));
  gboolean same = g_object_get_data (G_OBJECT (dialog), "match") == qp_window_get_match (self);

  gtk_window_destroy (dialog);
  if (same
      && (g_str_equal (action, "win.leave") || qp_match_is_remote (qp_window_get_match (self))))
    gtk_widget_activate_action (GTK_WIDGET (self), action, NULL);
}

static void
confirm (QpWindow *self, const char *title, const char *verb, const char *text, const char *action)
{
  QpDialog *dialog = qp_dialog_new (GTK_WINDOW (self), title, verb);
  GtkWidget *label = qp_label_new (text, NULL);

  g_object_set (label, "wrap", TRUE, "max-width-chars", 44, NULL);
  qp_dialog_add_row (dialog, NULL, label);
  g_object_set_data_full (G_OBJECT (dialog), "match", g_object_ref (qp_window_get_match (self)),
                          g_object_unref);
  g_signal_connect (dialog, "accepted", G_CALLBACK (on_confirmed), (gpointer) action);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_ask_resign (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  confirm (self, _ ("Resign?"), _ ("_Resign"), _ ("This ends the game, and cannot be taken back."),
           "win.resign");
}

static void
on_ask_leave (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;
  const QpLanGame *game = qp_lan_get_game (self->lan);
  gboolean silent = game->away || qp_lan_get_phase (self->lan) == QP_LAN_CALLING;

  if (!qp_window_is_engaged (self, NULL) || game->plies->len == 0)
    qp_lan_leave (self->lan);
  else
    confirm (
      self, _ ("Leave the Game?"), _ ("_Leave"),
      silent
        ? _ ("The game cannot then be resumed. To come back to it later, close the window instead.")
        : _ ("You lose it by forfeit. To come back to it later, close the window instead."),
      "win.leave");
}

void
qp_window_add_lan_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "host", on_host },
    { "join", on_join },
    { "resume-seat", on_resume_seat, "s" },
    { "forget-seat", on_forget_seat, "s" },
    { "accept", on_answer },
    { "decline", on_answer },
    { "offer-draw", on_offer_draw },
    { "say", on_say, "s" },
    { "chat", on_chat },
    { "leave", on_leave },
    { "ask-leave", on_ask_leave },
    { "ask-resign", on_ask_resign },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
