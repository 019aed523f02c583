/* Every keyboard shortcut, and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void qp_keys_install (GtkApplication *application);

/* Adds the keys that have no modifier. They act only if the focused widget has no use for them. */
void qp_keys_add_plain (GtkWidget *window);
void qp_keys_show (GtkWindow *parent);
