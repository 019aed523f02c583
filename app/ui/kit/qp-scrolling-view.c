#include "qp-scrolling-view.h"

#include <math.h>

/* An adjustment's id is its axis plus one. The policies keep their defaults. */
static const char *const properties[] = { NULL, "hadjustment", "vadjustment", "hscroll-policy",
                                          "vscroll-policy" };

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (QpScrollingView, qp_scrolling_view, GTK_TYPE_WIDGET,
                                  G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

GtkAdjustment *
qp_scrolling_view_get_adjustment (gpointer self, GtkOrientation axis)
{
  return g_object_get_data (self, properties[axis + 1]);
}

double
qp_scrolling_view_get_offset (gpointer self, GtkOrientation axis)
{
  GtkAdjustment *adjustment = qp_scrolling_view_get_adjustment (self, axis);

  return adjustment != NULL ? round (gtk_adjustment_get_value (adjustment)) : 0;
}

static void
set_property (GObject *self, guint id, const GValue *value, GParamSpec *spec)
{
  if (!G_VALUE_HOLDS_OBJECT (value))
    return;

  g_object_set_data_full (self, properties[id], g_value_dup_object (value),
                          g_value_get_object (value) != NULL ? g_object_unref : NULL);
  if (g_value_get_object (value) != NULL)
    g_signal_connect_object (g_value_get_object (value), "value-changed",
                             G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

static void
get_property (GObject *self, guint id, GValue *value, GParamSpec *spec)
{
  if (G_VALUE_HOLDS_OBJECT (value))
    g_value_set_object (value, g_object_get_data (self, properties[id]));
}

static void
qp_scrolling_view_class_init (QpScrollingViewClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = set_property;
  G_OBJECT_CLASS (klass)->get_property = get_property;
  for (guint id = 1; id < G_N_ELEMENTS (properties); id++)
    g_object_class_override_property (G_OBJECT_CLASS (klass), id, properties[id]);
}

static void
qp_scrolling_view_init (QpScrollingView *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
