#include "qp-export-form.h"

#include "qp-dialog.h"
#include "qp-export.h"

#include <glib/gi18n.h>

static void
add_bound_row (QpDialog *dialog, const char *label, GtkWidget *field, const char *property,
               QpSettings *settings, const char *setting)
{
  g_object_bind_property (settings, setting, field, property,
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  qp_dialog_add_row (dialog, label, field);
}

static void
close_and_activate (GtkWindow *dialog, const char *action)
{
  GtkWindow *window = gtk_window_get_transient_for (dialog);

  gtk_window_set_focus (dialog, NULL); /* which commits a width that is still being typed */
  gtk_window_destroy (dialog);
  gtk_widget_activate_action (GTK_WIDGET (window), action, NULL);
}

static void
on_accepted (GtkWindow *dialog)
{
  close_and_activate (dialog, "win.export-as");
}

static void
on_copy (GtkWindow *dialog)
{
  close_and_activate (dialog, "win.copy-picture");
}

void
qp_export_form_show (GtkWindow *window, QpSettings *settings)
{
  QpDialog *dialog = qp_dialog_new (window, _ ("Export Picture"), _ ("_Export…"));
  GtkWidget *numbers = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, NULL);
  GtkWidget *author = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Your name"),
                                    "activates-default", TRUE, NULL);
  GtkWidget *copy = gtk_button_new_with_mnemonic (_ ("Copy to Clip_board"));

  add_bound_row (dialog, _ ("Format"),
                 gtk_drop_down_new_from_strings ((const char *[]){ "PNG", "SVG", "PDF", NULL }),
                 "selected", settings, "export-format");
  add_bound_row (dialog, _ ("Width in pixels"),
                 gtk_spin_button_new_with_range (QP_EXPORT_MIN_WIDTH, QP_EXPORT_MAX_WIDTH, 100),
                 "value", settings, "export-width");
  add_bound_row (dialog, _ ("Move numbers"), numbers, "active", settings, "export-numbers");
  add_bound_row (dialog, _ ("Watermark"), author, "text", settings, "author");
  qp_dialog_add_row (dialog, NULL, copy);

  g_signal_connect (dialog, "accepted", G_CALLBACK (on_accepted), NULL);
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (on_copy), dialog);
  gtk_window_present (GTK_WINDOW (dialog));
}
