/* Loads the style sheet. Makes the window dark with the desktop or the night theme, and
 * high-contrast with the desktop's high contrast. A player who has chosen no theme then gets the
 * paper one. The desktop is asked through its settings portal, or is Windows. */
#pragma once

#include "qp-settings.h"

#define QP_TYPE_COLOR_SCHEME (qp_color_scheme_get_type ())
G_DECLARE_FINAL_TYPE (QpColorScheme, qp_color_scheme, QP, COLOR_SCHEME, GObject)

/* @bus may be NULL. */
QpColorScheme *qp_color_scheme_new (GDBusConnection *bus, QpSettings *settings);

/* For widgets that draw their own text: the opacity of what matters less. */
float qp_get_dim_opacity (void);
