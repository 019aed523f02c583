/* The form of a game's outside engines: adding one, its time and options, its log, and which
 * analyses. */
#pragma once

#include "qp-dialog.h"
#include "qp-settings.h"

#define QP_TYPE_ENGINE_FORM (qp_engine_form_get_type ())
G_DECLARE_FINAL_TYPE (QpEngineForm, qp_engine_form, QP, ENGINE_FORM, QpDialog)

void qp_engine_form_show (GtkWindow *parent, QpSettings *settings, const QpGame *game);
