#include "qp-window-task.h"

#include "qp-dialog.h"

#include <glib/gi18n.h>

#define PATIENCE_MS 250

QpWindowTask *
qp_window_task_new (QpWindow *window, GFile *file)
{
  QpWindowTask window_task = { g_object_ref (window), file != NULL ? g_object_ref (file) : NULL };

  /* An export that is under way when the last window closes still gets written. */
  g_application_hold (G_APPLICATION (window->application));
  return g_memdup2 (&window_task, sizeof window_task);
}

static void
hide_wait (QpWindow *window)
{
  if (window->wait_bar != NULL && qp_window_is_open (window))
    gtk_overlay_remove_overlay (window->overlay, window->wait_bar);
  window->wait_bar = NULL;
  g_clear_object (&window->awaited);
}

void
qp_window_task_free (QpWindowTask *self)
{
  if (self->cancellable != NULL && self->window->awaited == self->cancellable)
    hide_wait (self->window);

  g_application_release (G_APPLICATION (self->window->application));
  g_clear_handle_id (&self->timeout, g_source_remove);
  g_object_unref (self->window);
  g_clear_object (&self->file);
  g_clear_object (&self->cancellable);
  g_bytes_unref (self->bytes);
  g_free (self->caption);
  g_free (self);
}

static void
show_wait (gpointer data)
{
  QpWindowTask *self = data;
  QpWindow *window = self->window;
  GtkWidget *bar, *cancel;

  self->timeout = 0;
  if (!qp_window_is_open (window))
    return;

  hide_wait (window);
  window->awaited = g_object_ref (self->cancellable);
  window->wait_bar = bar = g_object_new (GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_CENTER,
                                         "valign", GTK_ALIGN_CENTER, "css-classes",
                                         (const char *[]){ "wait", "background", NULL }, NULL);
  cancel = gtk_button_new_with_label (_ ("Cancel"));
  g_signal_connect_object (cancel, "clicked", G_CALLBACK (g_cancellable_cancel), self->cancellable,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (bar),
                  g_object_new (GTK_TYPE_LABEL, "label", self->caption, "ellipsize",
                                PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 48, NULL));
  gtk_box_append (GTK_BOX (bar), cancel);
  gtk_overlay_add_overlay (window->overlay, bar);
}

GCancellable *
qp_window_task_offer_cancel (QpWindowTask *self, char *caption)
{
  self->caption = caption;
  self->timeout = g_timeout_add_once (PATIENCE_MS, show_wait, self);
  return self->cancellable = g_cancellable_new ();
}

gboolean
qp_window_task_check (const QpWindowTask *self, const GError *error)
{
  if (!qp_window_is_open (self->window)
      || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return FALSE;

  if (error != NULL)
    qp_window_report (self->window, error->message);
  return error == NULL;
}

GFile *
qp_window_task_parse_target (GVariant *name)
{
  return g_file_new_for_commandline_arg (g_variant_get_string (name, NULL));
}
