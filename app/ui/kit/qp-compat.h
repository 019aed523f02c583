/* What GTK spells differently between 4.8 and its newest release. */
#pragma once

#include <gtk/gtk.h>

static inline GdkRGBA
qp_widget_get_color (GtkWidget *widget)
{
  GdkRGBA color;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, &color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
#endif
  return color;
}

/* Device pixels to one of the widget's. */
static inline double
qp_widget_get_scale (GtkWidget *widget)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  GtkNative *native = gtk_widget_get_native (widget);

  if (native != NULL && gtk_native_get_surface (native) != NULL)
    return gdk_surface_get_scale (gtk_native_get_surface (native));
#endif
  return gtk_widget_get_scale_factor (widget);
}
