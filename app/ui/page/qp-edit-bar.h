/* The editor's tools, above the board. Its buttons are the window's actions. */
#pragma once

#include <gtk/gtk.h>

#define QP_TYPE_EDIT_BAR (qp_edit_bar_get_type ())
G_DECLARE_FINAL_TYPE (QpEditBar, qp_edit_bar, QP, EDIT_BAR, GtkBox)

/* What the label tool is to write, or "" for the next letter. */
const char *qp_edit_bar_get_label (QpEditBar *self);
