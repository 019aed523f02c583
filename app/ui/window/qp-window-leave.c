/* Leaving a game, for another or to close. It goes without a question once it is on disk. The
 * player is asked only if it cannot be put there. */
#include "qp-dialog.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

static void
go_on (QpWindow *self)
{
  g_autoptr (QpDocument) next = g_steal_pointer (&self->next_document);
  gboolean closing = self->closing;

  self->leaving = self->closing = FALSE;
  if (closing)
    gtk_window_destroy (GTK_WINDOW (self));
  else
    qp_window_set_document (self, next);
}

static void
stay (QpWindow *self)
{
  self->leaving = self->closing = FALSE;
  g_clear_object (&self->next_document);
  qp_match_start (qp_window_get_match (self));
}

static gboolean
on_cancelled (QpWindow *self)
{
  stay (self);
  return FALSE;
}

static void
on_save_elsewhere (QpWindow *self, GtkWindow *dialog)
{
  gtk_window_destroy (dialog);
  stay (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.save-as", NULL);
}

static void
on_discard (QpWindow *self, GtkWidget *button)
{
  GtkWindow *dialog = GTK_WINDOW (gtk_widget_get_root (button));

  gtk_window_set_transient_for (dialog,
                                NULL); /* it outlives the window, until this click is over */
  gtk_window_destroy (dialog);
  go_on (self);
}

static void
ask (QpWindow *self, const GError *error)
{
  QpDialog *dialog =
    qp_dialog_new (GTK_WINDOW (self), _ ("This Game Is Not Saved"), _ ("Save _As…"));
  GtkWidget *discard = gtk_button_new_with_mnemonic (_ ("_Discard the Unsaved Moves"));

  gtk_widget_add_css_class (discard, "destructive-action");
  qp_dialog_add_row (dialog, NULL, discard);
  qp_dialog_set_fault (dialog, error->message);
  g_signal_connect_swapped (dialog, "accepted", G_CALLBACK (on_save_elsewhere), self);
  g_signal_connect_swapped (dialog, "close-request", G_CALLBACK (on_cancelled), self);
  g_signal_connect_swapped (discard, "clicked", G_CALLBACK (on_discard), self);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void leave (QpWindow *self);

static void
on_secured (GObject *document, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (QpWindow) self = user_data;
  g_autoptr (GError) error = NULL;
  gboolean secured = qp_document_secure_finish (QP_DOCUMENT (document), result, &error);

  if (!qp_window_is_open (self))
    return;

  if (secured)
    leave (self);
  else
    ask (self, error);
}

static void
leave (QpWindow *self)
{
  if (self->document == NULL || qp_document_is_safe (self->document))
    {
      go_on (self);
      return;
    }
  self->leaving = TRUE;
  qp_match_stop (qp_window_get_match (self));
  qp_document_secure_async (self->document, on_secured, g_object_ref (self));
}

void
qp_window_replace_document (QpWindow *self, QpDocument *document)
{
  if (qp_window_is_engaged (self, document))
    {
      QpWindow *other = qp_window_new (self->application);

      qp_window_set_document (other, document);
      gtk_window_present (GTK_WINDOW (other));
      return;
    }

  g_cancellable_cancel (self->loading);
  g_set_object (&self->next_document, document);
  if (!self->leaving)
    leave (self);
}

gboolean
qp_window_hold_close (QpWindow *self)
{
  if (self->document == NULL || qp_document_is_safe (self->document))
    return FALSE;

  self->closing = TRUE;
  if (!self->leaving)
    leave (self);
  return TRUE;
}

void
qp_window_show_start_page (QpWindow *self)
{
  qp_window_replace_document (self, NULL);
}

void
qp_window_start_match (QpWindow *self, QpMatch *match)
{
  g_autoptr (QpDocument) document =
    qp_document_new (match, NULL, qp_application_get_write_queue (self->application));

  qp_window_replace_document (self, document);
}

void
qp_window_start_record (QpWindow *self, QpRecord *record, const int levels[2])
{
  g_autoptr (QpMatch) match = qp_match_new_game (record, levels);

  qp_window_start_match (self, match);
}

static QpRecord *
create_record (QpWindow *self, const QpGame *game, const QpOptions *options,
               const QpTimeControl *control)
{
  g_autoptr (GError) error = NULL;
  QpRecord *record = qp_record_new_from_options (game, options, &error);

  if (record == NULL && self->document == NULL)
    qp_window_show_start_page (self);
  if (record == NULL)
    qp_window_report (self, error->message);
  else
    qp_time_control_write (control, qp_record_get_root (record));
  return record;
}

void
qp_window_start_game (QpWindow *self, const QpGame *game, const QpOptions *options,
                      const QpTimeControl *control, const int levels[2])
{
  QpRecord *record = create_record (self, game, options, control);

  if (record != NULL)
    qp_window_start_record (self, record, levels);
}

void
qp_window_play_computer (QpWindow *self, QpRecord *record)
{
  const QpGame *game = qp_record_get_game (record);
  QpSide first = game->rules->get_turn (qp_record_get_position (record));
  int levels[2];
  int level;

  qp_settings_get_levels (self->settings, game, levels);
  level = MAX (levels[0], levels[1]);
  levels[first] = QP_LEVEL_HUMAN;
  levels[qp_side_other (first)] = level != QP_LEVEL_HUMAN ? level : QP_DEFAULT_LEVEL;
  qp_window_start_record (self, record, levels);
}

void
qp_window_start_against_computer (QpWindow *self, const QpGame *game)
{
  g_autoptr (QpOptions) options = qp_settings_get_options (self->settings, game);
  QpTimeControl control = qp_settings_get_clock (self->settings, game);
  QpRecord *record = create_record (self, game, options, &control);

  if (record != NULL)
    qp_window_play_computer (self, record);
}
