/* Small icons drawn in the text colour. They need no icon theme, so they are never missing and cost
 * start-up nothing. The property "shape" is one of the names in qp-icon.c. */
#pragma once

#include <gtk/gtk.h>

#define QP_TYPE_ICON (qp_icon_get_type ())
G_DECLARE_FINAL_TYPE (QpIcon, qp_icon, QP, ICON, GtkWidget)

/* An icon with no shape is a disc, in a side's colour given as 0xRRGGBB. */
void qp_icon_set_color (QpIcon *self, guint32 color);
