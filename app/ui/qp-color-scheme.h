/* Makes the windows dark when the desktop is, or when the night theme is chosen. */
#pragma once

#include "qp-settings.h"

#define QP_TYPE_COLOR_SCHEME (qp_color_scheme_get_type ())
G_DECLARE_FINAL_TYPE (QpColorScheme, qp_color_scheme, QP, COLOR_SCHEME, GObject)

/* @bus is the session's, or NULL. */
QpColorScheme *qp_color_scheme_new (GDBusConnection *bus, QpSettings *settings);
