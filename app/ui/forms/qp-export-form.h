/* The Export form. It edits the export settings, which the window's actions then use. */
#pragma once

#include "qp-dialog.h"
#include "qp-record.h"
#include "qp-settings.h"

#define QP_TYPE_EXPORT_FORM (qp_export_form_get_type ())
G_DECLARE_FINAL_TYPE (QpExportForm, qp_export_form, QP, EXPORT_FORM, QpDialog)

void qp_export_form_show (GtkWindow *window, QpSettings *settings, const QpRecord *record);
