#include "qp-dialog.h"

#include <glib/gi18n.h>

#define FRAME_HEIGHT 160 /* of all but the rows, and a desktop's bar */

struct _QpDialog
{
  GtkWindow parent;
  GtkGrid *grid;
  GtkLabel *fault;
  int n_rows;
};

G_DEFINE_FINAL_TYPE (QpDialog, qp_dialog, GTK_TYPE_WINDOW)

GtkWidget *
qp_label_new (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

GtkWidget *
qp_line_new (const char *text, const char *css_class)
{
  GtkWidget *label = qp_label_new (text, css_class);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                "max-width-chars", 1, "hexpand", TRUE, NULL);
  return label;
}

GtkWidget *
qp_paragraph_new (const char *text, const char *css_class)
{
  GtkWidget *label = qp_label_new (text, css_class);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1,
                "hexpand", TRUE, "yalign", 0.0, NULL);
  return label;
}

GtkWidget *
qp_button_new (const char *label, const char *action)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, "focus-on-click",
                       FALSE, NULL);
}

GtkWidget *
qp_widget_set_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return widget;
}

static void
accept (QpDialog *self)
{
  g_signal_emit_by_name (self, "accepted");
}

static void
add_buttons (QpDialog *self, GtkHeaderBar *header, const char *accept_label)
{
  GtkWidget *cancel = gtk_button_new_with_mnemonic (_ ("_Cancel"));
  GtkWidget *ok = gtk_button_new_with_mnemonic (accept_label);

  gtk_widget_add_css_class (ok, "suggested-action");
  g_signal_connect_swapped (cancel, "clicked", G_CALLBACK (gtk_window_close), self);
  g_signal_connect_swapped (ok, "clicked", G_CALLBACK (accept), self);
  gtk_header_bar_set_show_title_buttons (header, FALSE);
  gtk_header_bar_pack_start (header, cancel);
  gtk_header_bar_pack_end (header, ok);
  gtk_window_set_default_widget (GTK_WINDOW (self), ok);
  gtk_window_set_focus (GTK_WINDOW (self), ok);
}

QpDialog *
qp_dialog_new (GtkWindow *parent, const char *title, const char *accept_label)
{
  QpDialog *self = g_object_new (QP_TYPE_DIALOG, "transient-for", parent, "title", title, "modal",
                                 TRUE, "destroy-with-parent", TRUE, "resizable", FALSE, NULL);
  GtkWidget *header = gtk_header_bar_new ();

  gtk_window_set_titlebar (GTK_WINDOW (self), header);
  if (accept_label != NULL)
    add_buttons (self, GTK_HEADER_BAR (header), accept_label);
  return self;
}

void
qp_dialog_add_row (QpDialog *self, const char *label, GtkWidget *field)
{
  gtk_widget_set_hexpand (field, TRUE);
  if (label == NULL)
    gtk_grid_attach (self->grid, field, 0, self->n_rows, 2, 1);
  else
    {
      GtkWidget *caption = qp_label_new (label, NULL);

      gtk_label_set_mnemonic_widget (GTK_LABEL (caption), field);
      gtk_grid_attach (self->grid, caption, 0, self->n_rows, 1, 1);
      gtk_grid_attach (self->grid, field, 1, self->n_rows, 1, 1);
    }
  self->n_rows++;
}

void
qp_dialog_allow_scrolling (QpDialog *self)
{
  GtkWidget *grid = GTK_WIDGET (self->grid), *box = gtk_widget_get_parent (grid);
  GdkSurface *parent =
    gtk_native_get_surface (GTK_NATIVE (gtk_window_get_transient_for (GTK_WINDOW (self))));
  GdkMonitor *monitor =
    parent != NULL ? gdk_display_get_monitor_at_surface (gdk_surface_get_display (parent), parent)
                   : NULL;
  GdkRectangle screen;

  if (monitor == NULL)
    return;

  gdk_monitor_get_geometry (monitor, &screen);
  gtk_box_remove (GTK_BOX (box), g_object_ref (grid));
  gtk_box_prepend (GTK_BOX (box),
                   g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                 "overlay-scrolling", FALSE, "max-content-height",
                                 MAX (screen.height - FRAME_HEIGHT, FRAME_HEIGHT), NULL));
  g_object_unref (grid);
}

GtkWidget *
qp_entry_new (const char *text, const char *placeholder, int max_length)
{
  return g_object_new (GTK_TYPE_ENTRY, "max-length", max_length, "text", text, "placeholder-text",
                       placeholder, "activates-default", TRUE, "hexpand", TRUE, NULL);
}

void
qp_dialog_keep_rows (QpDialog *self, int count)
{
  while (self->n_rows > count)
    gtk_grid_remove_row (self->grid, --self->n_rows);
}

void
qp_dialog_set_fault (QpDialog *self, const char *message)
{
  gtk_label_set_text (self->fault, message != NULL ? message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->fault), message != NULL);
}

/* A form always has its natural width. Told otherwise, newer GTK measures one that has grown at its
 * old height, and warns. */
static GtkSizeRequestMode
qp_dialog_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

static void
qp_dialog_class_init (QpDialogClass *klass)
{
  GTK_WIDGET_CLASS (klass)->get_request_mode = qp_dialog_get_request_mode;
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close",
                                       NULL);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_DIALOG);
  g_signal_new ("accepted", QP_TYPE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
qp_dialog_init (QpDialog *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 12, "width-request", 420, "margin-top", 18, "margin-bottom", 18,
                                 "margin-start", 18, "margin-end", 18, NULL);

  self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 10, "column-spacing", 18, NULL);
  self->fault = GTK_LABEL (qp_label_new (NULL, "fault"));
  g_object_set (self->fault, "visible", FALSE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "max-width-chars", 44, NULL);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->grid));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->fault));
  gtk_window_set_child (GTK_WINDOW (self), box);
}
