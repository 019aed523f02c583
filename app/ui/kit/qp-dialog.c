#include "qp-dialog.h"

#define FRAME_HEIGHT 160 /* of all but the rows, and a desktop's bar */

typedef struct
{
  GtkHeaderBar *header;
  GtkWidget *accept;
  GtkGrid *grid;
  GtkLabel *fault;
  GtkWidget *caption; /* from a template, until its field comes */
  int n_rows;
} QpDialogPrivate;

static void buildable_init (GtkBuildableIface *interface);

G_DEFINE_TYPE_WITH_CODE (QpDialog, qp_dialog, GTK_TYPE_WINDOW,
                         G_ADD_PRIVATE (QpDialog)
                           G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

/* A screen reader goes through the rows in the order of the widgets. */
static void
attach (QpDialogPrivate *priv, int row, GtkWidget *caption, GtkWidget *field)
{
  GtkWidget *next = gtk_grid_get_child_at (priv->grid, 0, row);

  priv->n_rows++;
  gtk_grid_insert_row (priv->grid, row);
  gtk_widget_set_hexpand (field, TRUE);
  gtk_grid_attach (priv->grid, field, caption != NULL, row, caption != NULL ? 1 : 2, 1);
  gtk_widget_insert_before (field, GTK_WIDGET (priv->grid), next);
  if (caption == NULL)
    return;

  g_object_set (caption, "xalign", 0.0, "mnemonic-widget", field, NULL);
  gtk_grid_attach (priv->grid, caption, 0, row, 1, 1);
  gtk_widget_insert_before (caption, GTK_WIDGET (priv->grid), field);
}

static void
add_child (GtkBuildable *self, GtkBuilder *builder, GObject *child, const char *type)
{
  QpDialogPrivate *priv = qp_dialog_get_instance_private (QP_DIALOG (self));

  if (g_strcmp0 (type, "caption") == 0)
    priv->caption = GTK_WIDGET (child);
  else
    attach (priv, priv->n_rows, g_steal_pointer (&priv->caption), GTK_WIDGET (child));
}

static void
buildable_init (GtkBuildableIface *interface)
{
  interface->add_child = add_child;
}

void
qp_dialog_insert_row (QpDialog *self, int row, const char *caption, GtkWidget *field)
{
  attach (qp_dialog_get_instance_private (self), row,
          caption != NULL ? gtk_label_new (caption) : NULL, field);
}

void
qp_dialog_add_row (QpDialog *self, const char *caption, GtkWidget *field)
{
  QpDialogPrivate *priv = qp_dialog_get_instance_private (self);

  qp_dialog_insert_row (self, priv->n_rows, caption, field);
}

void
qp_dialog_remove_row (QpDialog *self, int row)
{
  QpDialogPrivate *priv = qp_dialog_get_instance_private (self);

  gtk_grid_remove_row (priv->grid, row);
  priv->n_rows--;
}

QpDialog *
qp_dialog_new (GtkWindow *parent, const char *title, const char *verb)
{
  return g_object_new (QP_TYPE_DIALOG, "transient-for", parent, "title", title, "verb", verb, NULL);
}

QpDialog *
qp_dialog_new_question (GtkWindow *parent, const char *title, const char *verb, const char *text)
{
  QpDialog *self = qp_dialog_new (parent, title, verb);
  GtkWidget *label = qp_paragraph_new (text, NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 44);
  qp_dialog_add_row (self, NULL, label);
  return self;
}

GtkBuilder *
qp_dialog_build (const char *resource, GtkWindow *parent)
{
  GtkBuilder *builder;

  g_type_ensure (QP_TYPE_DIALOG);
  builder = gtk_builder_new_from_resource (resource);
  gtk_window_set_transient_for (GTK_WINDOW (gtk_builder_get_object (builder, "dialog")), parent);
  return builder;
}

void
qp_dialog_allow_scrolling (QpDialog *self)
{
  QpDialogPrivate *priv = qp_dialog_get_instance_private (self);
  GtkWidget *grid = GTK_WIDGET (priv->grid), *box = gtk_widget_get_parent (grid);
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

void
qp_dialog_set_fault (QpDialog *self, const char *message)
{
  QpDialogPrivate *priv = qp_dialog_get_instance_private (self);

  gtk_label_set_text (priv->fault, message != NULL ? message : "");
  gtk_widget_set_visible (GTK_WIDGET (priv->fault), message != NULL);
}

static void
on_accept (QpDialog *self)
{
  g_signal_emit_by_name (self, "accepted");
}

static void
set_verb (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  QpDialogPrivate *priv = qp_dialog_get_instance_private (QP_DIALOG (object));

  if (g_value_get_string (value) == NULL)
    return;

  g_object_set (priv->accept, "label", g_value_get_string (value), "visible", TRUE, NULL);
  gtk_header_bar_set_show_title_buttons (priv->header, FALSE);
  g_object_set (object, "default-widget", priv->accept, "focus-widget", priv->accept, NULL);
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
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = set_verb;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), 1, g_param_spec_string ("verb", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_signal_new ("accepted", QP_TYPE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  widget_class->get_request_mode = qp_dialog_get_request_mode;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_DIALOG);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("dialog"));
  gtk_widget_class_bind_template_child_private (widget_class, QpDialog, header);
  gtk_widget_class_bind_template_child_private (widget_class, QpDialog, accept);
  gtk_widget_class_bind_template_child_private (widget_class, QpDialog, grid);
  gtk_widget_class_bind_template_child_private (widget_class, QpDialog, fault);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
}

static void
qp_dialog_init (QpDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
