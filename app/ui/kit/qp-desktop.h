/* What the desktop prefers, from its settings portal or from Windows: dark, and high contrast.
 * The signal "changed" follows any news of either. */
#pragma once

#include <gio/gio.h>

#define QP_TYPE_DESKTOP (qp_desktop_get_type ())
G_DECLARE_FINAL_TYPE (QpDesktop, qp_desktop, QP, DESKTOP, GObject)

/* @bus may be NULL. */
QpDesktop *qp_desktop_new (GDBusConnection *bus);

gboolean qp_desktop_is_dark (QpDesktop *self);
gboolean qp_desktop_is_high_contrast (QpDesktop *self);
