/* Finds words of a comment, or a move on a point, anywhere in a match's tree, and goes there. */
#pragma once

#include "qp-match.h"

#include <gtk/gtk.h>

#define QP_TYPE_FIND_BAR (qp_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (QpFindBar, qp_find_bar, QP, FIND_BAR, GtkBox)

QpFindBar *qp_find_bar_new (QpMatch *match);

/* Shows the bar, ready for typing. */
void qp_find_bar_open (QpFindBar *self);

/* Shows it too, and goes to the next match or the one before. With no @query it is the last one. */
void qp_find_bar_find (QpFindBar *self, const char *query, int direction);
