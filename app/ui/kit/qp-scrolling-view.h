/* A widget that draws only what is in view, and is drawn again as a GtkScrolledWindow scrolls it.
 */
#pragma once

#include <gtk/gtk.h>

#define QP_TYPE_SCROLLING_VIEW (qp_scrolling_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (QpScrollingView, qp_scrolling_view, QP, SCROLLING_VIEW, GtkWidget)

struct _QpScrollingViewClass
{
  GtkWidgetClass parent_class;
};

/* NULL outside a scrolled window; and its value in whole pixels. */
GtkAdjustment *qp_scrolling_view_get_adjustment (gpointer self, GtkOrientation axis);
double qp_scrolling_view_get_offset (gpointer self, GtkOrientation axis);
