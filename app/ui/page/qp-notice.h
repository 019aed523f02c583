/* What reading a file had to say: a bar above the board, and the form that lists it all and reads
 * the file again as another game or in another encoding. */
#pragma once

#include "qp-record.h"

#include <gtk/gtk.h>

/* NULL if @record has no warnings. */
GtkWidget *qp_notice_new (const QpRecord *record);

/* It ends in the window's action "reopen-as". */
void qp_reopen_form_show (GtkWindow *window, const QpRecord *record, gboolean can_reopen);
