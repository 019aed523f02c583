/* A modal form: captioned rows, a line for a fault, and Cancel beside a button for its "verb".
 * The signal "accepted" leaves it open, so that its handler can refuse the input. In a template,
 * each child is a row, and a label of the type "caption" goes with the child after it. */
#pragma once

#include "qp-widgets.h"

#define QP_TYPE_DIALOG (qp_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (QpDialog, qp_dialog, QP, DIALOG, GtkWindow)

struct _QpDialogClass
{
  GtkWindowClass parent_class;
};

/* With no @verb it has only a close button. */
QpDialog *qp_dialog_new (GtkWindow *parent, const char *title, const char *verb);
QpDialog *qp_dialog_new_question (GtkWindow *parent, const char *title, const char *verb,
                                  const char *text);

/* Builds a file that has a QpDialog with the id "dialog". */
GtkBuilder *qp_dialog_build (const char *resource, GtkWindow *parent);

/* With no @caption, @field takes the whole row. */
void qp_dialog_add_row (QpDialog *self, const char *caption, GtkWidget *field);
void qp_dialog_insert_row (QpDialog *self, int row, const char *caption, GtkWidget *field);
void qp_dialog_remove_row (QpDialog *self, int row);

/* For a form that may be taller than a small screen. */
void qp_dialog_allow_scrolling (QpDialog *self);

/* NULL clears it. */
void qp_dialog_set_fault (QpDialog *self, const char *message);
