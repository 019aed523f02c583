/* A modal form: labelled rows, a line for a fault, and Cancel beside one accepting button.
 * The signal "accepted" leaves it open, so that its handler can refuse the input. */
#pragma once

#include <gtk/gtk.h>

#define QP_TYPE_DIALOG (qp_dialog_get_type ())
G_DECLARE_FINAL_TYPE (QpDialog, qp_dialog, QP, DIALOG, GtkWindow)

/* With no @accept_label it has only a close button. */
QpDialog *qp_dialog_new (GtkWindow *parent, const char *title, const char *accept_label);

/* With no @label, @field takes the whole row. */
void qp_dialog_add_row (QpDialog *self, const char *label, GtkWidget *field);

/* For a form that may be taller than a small screen. */
void qp_dialog_allow_scrolling (QpDialog *self);

/* A field of one line of text, in which Enter accepts the form. */
GtkWidget *qp_entry_new (const char *text, const char *placeholder, int max_length);

/* Removes all rows but the first @count. */
void qp_dialog_keep_rows (QpDialog *self, int count);

/* NULL clears it. */
void qp_dialog_set_fault (QpDialog *self, const char *message);

/* Gives @widget the name by which a screen reader calls it. Returns @widget. */
GtkWidget *qp_widget_set_name (gpointer widget, const char *name);

/* A label of plain text, set at the start. @css_class may be NULL. */
GtkWidget *qp_label_new (const char *text, const char *css_class);

/* The same, taking the width that it is given: on one line that is cut short, or wrapped. */
GtkWidget *qp_line_new (const char *text, const char *css_class);
GtkWidget *qp_paragraph_new (const char *text, const char *css_class);

/* A button that leaves the focus where it is. */
GtkWidget *qp_button_new (const char *label, const char *action);
