#include "qp-seat-editor.h"

#include "qp-dialog.h"
#include "qp-match.h"
#include "qp-settings.h"

#include <glib/gi18n.h>
#include <math.h>

struct _QpSeatEditor
{
  GtkBox parent;
  GtkToggleButton *computer;
  GtkRange *slider;
};

G_DEFINE_FINAL_TYPE (QpSeatEditor, qp_seat_editor, GTK_TYPE_BOX)

static void
on_changed (QpSeatEditor *self)
{
  g_signal_emit_by_name (self, "changed");
}

static char *
format_level (GtkScale *scale, double level, gpointer unused)
{
  return g_strdup_printf (_ ("Level %d"), (int) lround (level));
}

static GtkRange *
create_slider (int level)
{
  GtkWidget *scale = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 1, QP_MAX_LEVEL, 1);

  g_object_set (scale, "draw-value", TRUE, "value-pos", GTK_POS_RIGHT, "round-digits", 0, "hexpand",
                TRUE, "width-request", 230, NULL);
  gtk_scale_set_format_value_func (GTK_SCALE (scale), format_level, NULL, NULL);
  gtk_range_set_increments (GTK_RANGE (scale), 1, 1);
  gtk_range_set_value (GTK_RANGE (scale), level);
  qp_widget_set_name (scale, _ ("Level"));
  return GTK_RANGE (scale);
}

GtkWidget *
qp_seat_editor_new (int level)
{
  QpSeatEditor *self =
    g_object_new (QP_TYPE_SEAT_EDITOR, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *choice = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  GtkWidget *person = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Person"), "active",
                                    level == QP_LEVEL_HUMAN, NULL);

  self->computer =
    g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Computer"), "group", person, NULL);
  self->slider = create_slider (level != QP_LEVEL_HUMAN ? level : QP_DEFAULT_LEVEL);
  gtk_toggle_button_set_active (self->computer, level != QP_LEVEL_HUMAN);

  gtk_widget_add_css_class (choice, "linked");
  gtk_box_append (GTK_BOX (choice), person);
  gtk_box_append (GTK_BOX (choice), GTK_WIDGET (self->computer));
  gtk_box_append (GTK_BOX (self), choice);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->slider));

  g_object_bind_property (self->computer, "active", self->slider, "sensitive",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (self->computer, "toggled", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->slider, "value-changed", G_CALLBACK (on_changed), self);
  return GTK_WIDGET (self);
}

int
qp_seat_editor_get_level (QpSeatEditor *self)
{
  return gtk_toggle_button_get_active (self->computer)
           ? (int) lround (gtk_range_get_value (self->slider))
           : QP_LEVEL_HUMAN;
}

static void
qp_seat_editor_class_init (QpSeatEditorClass *klass)
{
  g_signal_new ("changed", QP_TYPE_SEAT_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
qp_seat_editor_init (QpSeatEditor *self)
{
}
