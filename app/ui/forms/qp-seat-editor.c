#include "qp-seat-editor.h"

#include "qp-match.h"
#include "qp-settings.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

struct _QpSeatEditor
{
  GtkBox parent;
  GtkToggleButton *person;
  GtkToggleButton *computer;
  GtkRange *slider;
  GtkLabel *description;
  const QpGame *game; /* or NULL */
};

G_DEFINE_FINAL_TYPE (QpSeatEditor, qp_seat_editor, GTK_TYPE_BOX)

static void
describe (QpSeatEditor *self)
{
  int level = qp_seat_editor_get_level (self);
  const char *text = self->game != NULL && level != QP_LEVEL_HUMAN
                       ? qp_game_describe_level (self->game, level)
                       : NULL;

  gtk_label_set_text (self->description, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->description), text != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (self->description), -1);
}

static void
on_changed (QpSeatEditor *self)
{
  describe (self);
  g_signal_emit_by_name (self, "changed");
}

static void
on_slid (QpSeatEditor *self)
{
  g_signal_emit_by_name (self, "slid");
  on_changed (self);
}

static char *
format_level (GtkScale *scale, double level, gpointer unused)
{
  return g_strdup_printf (_ ("Level %d"), (int) lround (level));
}

void
qp_seat_editor_set_game (QpSeatEditor *self, const QpGame *game)
{
  self->game = game;
  describe (self);
}

void
qp_seat_editor_set_level (QpSeatEditor *self, int level)
{
  gtk_range_set_value (self->slider, level != QP_LEVEL_HUMAN ? level : QP_DEFAULT_LEVEL);
  gtk_toggle_button_set_active (level != QP_LEVEL_HUMAN ? self->computer : self->person, TRUE);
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
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("changed", QP_TYPE_SEAT_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("slid", QP_TYPE_SEAT_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("seat-editor"));
  gtk_widget_class_bind_template_child (widget_class, QpSeatEditor, person);
  gtk_widget_class_bind_template_child (widget_class, QpSeatEditor, computer);
  gtk_widget_class_bind_template_child (widget_class, QpSeatEditor, slider);
  gtk_widget_class_bind_template_child (widget_class, QpSeatEditor, description);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
}

static void
qp_seat_editor_init (QpSeatEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_range_set_range (self->slider, 1, QP_MAX_LEVEL);
  gtk_scale_set_format_value_func (GTK_SCALE (self->slider), format_level, NULL, NULL);
}
