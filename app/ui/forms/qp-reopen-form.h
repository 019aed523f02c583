/* Lists what reading a file had to say, and reads it again as another game or in another encoding.
 */
#pragma once

#include "qp-record.h"

#include <gtk/gtk.h>

#define QP_MAX_WARNING 300 /* characters that are shown */

/* It ends in the window's action "reopen-as". */
void qp_reopen_form_show (GtkWindow *window, const QpRecord *record, gboolean can_reopen);
