#include "qp-edit-bar.h"

#include "qp-widgets.h"

struct _QpEditBar
{
  GtkBox parent;
  GtkEditable *label;
};

G_DEFINE_FINAL_TYPE (QpEditBar, qp_edit_bar, GTK_TYPE_BOX)

const char *
qp_edit_bar_get_label (QpEditBar *self)
{
  return gtk_editable_get_text (self->label);
}

static void
on_label_typed (GtkWidget *entry)
{
  gtk_widget_activate_action (entry, "win.tool", "s", "label");
}

static void
qp_edit_bar_class_init (QpEditBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("edit-bar"));
  gtk_widget_class_bind_template_child (widget_class, QpEditBar, label);
  gtk_widget_class_bind_template_callback (widget_class, on_label_typed);
}

static void
qp_edit_bar_init (QpEditBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
