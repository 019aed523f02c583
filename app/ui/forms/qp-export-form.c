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

static GtkSpinButton *
get_end (gpointer dialog, const char *name)
{
  return g_object_get_data (dialog, name);
}

static void
close_and_activate (GtkWindow *dialog, const char *action)
{
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (dialog));
  guint from, to;

  gtk_window_set_focus (dialog, NULL); /* which commits a number that is still being typed */
  from = (guint) gtk_spin_button_get_value (get_end (dialog, "from"));
  to = (guint) gtk_spin_button_get_value (get_end (dialog, "to"));
  if (from > MAX (to, 1))
    {
      qp_dialog_set_fault (QP_DIALOG (dialog), _ ("The first move comes after the last"));
      return;
    }

  gtk_window_destroy (dialog);
  gtk_widget_activate_action (window, "win.export-range", "(uu)", from, to);
  gtk_widget_activate_action (window, action, NULL);
}

/* A page shows the position on the board. A book and an animation run to the end. */
static void
on_format_chosen (GtkDropDown *formats, GParamSpec *spec, GObject *dialog)
{
  gboolean whole = gtk_drop_down_get_selected (formats) >= QP_PICTURE_BOOK;

  gtk_spin_button_set_value (get_end (dialog, "to"),
                             whole ? G_MAXINT
                                   : GPOINTER_TO_UINT (g_object_get_data (dialog, "current")));
}

static void
add_range (QpDialog *dialog, const QpRecord *record)
{
  guint last = qp_record_get_step (record, qp_record_get_length (record) - 1)->number;
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 10, NULL);
  GtkWidget *from = gtk_spin_button_new_with_range (1, MAX (last, 1), 1);
  GtkWidget *to = gtk_spin_button_new_with_range (0, last, 1);

  g_object_set_data (G_OBJECT (dialog), "from", from);
  g_object_set_data (G_OBJECT (dialog), "to", to);
  g_object_set_data (G_OBJECT (dialog), "current",
                     GUINT_TO_POINTER (qp_record_get_current (record)->number));
  gtk_box_append (GTK_BOX (row), qp_widget_set_name (from, _ ("First move")));
  gtk_box_append (GTK_BOX (row), gtk_label_new (_ ("to")));
  gtk_box_append (GTK_BOX (row), qp_widget_set_name (to, _ ("Last move to export")));
  qp_dialog_add_row (dialog, _ ("Moves"), row);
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
qp_export_form_show (GtkWindow *window, QpSettings *settings, const QpRecord *record)
{
  GtkWidget *formats = gtk_drop_down_new_from_strings ((const char *[]){
    "PNG", "SVG", _ ("PDF, one page"), _ ("PDF book, with comments"), _ ("Animated PNG"), NULL });
  QpDialog *dialog = qp_dialog_new (window, _ ("Export Picture"), _ ("_Export…"));
  GtkWidget *numbers = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, NULL);
  GtkWidget *author = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Your name"),
                                    "activates-default", TRUE, NULL);
  GtkWidget *copy = gtk_button_new_with_mnemonic (_ ("Copy to Clip_board"));

  add_bound_row (dialog, _ ("Format"), formats, "selected", settings, "export-format");
  add_range (dialog, record);
  g_signal_connect (formats, "notify::selected", G_CALLBACK (on_format_chosen), dialog);
  on_format_chosen (GTK_DROP_DOWN (formats), NULL, G_OBJECT (dialog));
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
