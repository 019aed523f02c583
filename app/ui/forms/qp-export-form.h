/* The Export form. It edits the export settings, which the window's actions then use. */
#pragma once

#include "qp-record.h"
#include "qp-settings.h"

#include <gtk/gtk.h>

void qp_export_form_show (GtkWindow *window, QpSettings *settings, const QpRecord *record);
