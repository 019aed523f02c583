/* The Preferences form. Each change is kept at once. */
#pragma once

#include "qp-settings.h"

#include <gtk/gtk.h>

void qp_preferences_show (GtkWindow *parent, QpSettings *settings);
