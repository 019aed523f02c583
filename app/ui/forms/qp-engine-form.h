/* The form of a game's outside engines: adding one, its time and options, its log, and which
 * analyses. */
#pragma once

#include "qp-settings.h"

#include <gtk/gtk.h>

void qp_engine_form_show (GtkWindow *parent, QpSettings *settings, const QpGame *game);
