/* The window follows the desktop's light or dark, as a settings portal of the test's own tells it.
 */
#include "driver.h"

#define PORTAL_PATH "/org/freedesktop/portal/desktop"

static void
announce (GDBusConnection *portal, guint scheme)
{
  g_dbus_connection_emit_signal (
    portal, NULL, PORTAL_PATH, "org.freedesktop.portal.Settings", "SettingChanged",
    g_variant_new_parsed ("('org.freedesktop.appearance', 'color-scheme', <%u>)", scheme), NULL);
}

static gboolean
is_dark (QpWindow *window)
{
  return (get_screen_color (window, -1.3, 4.5) & 0xff) < 0x80;
}

static void
on_name_acquired (GDBusConnection *bus, const char *name, gpointer owned)
{
  *(gboolean *) owned = TRUE;
}

static void
test_follows_desktop (QpWindow *window)
{
  g_autoptr (GDBusConnection) portal = g_dbus_connection_new_for_address_sync (
    g_getenv ("DBUS_SESSION_BUS_ADDRESS"),
    G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
    NULL, NULL, NULL);
  gboolean owned = FALSE;
  guint name = g_bus_own_name_on_connection (portal, "org.freedesktop.portal.Desktop",
                                             G_BUS_NAME_OWNER_FLAGS_NONE, on_name_acquired, NULL,
                                             &owned, NULL);

  driver_start_game (window, "xiangqi", "", 0, 0);
  wait_until (owned && !is_dark (window));
  announce (portal, 1);
  wait_until (is_dark (window));
  announce (portal, 0);
  wait_until (!is_dark (window));
  g_bus_unown_name (name);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/window/follows-light-and-dark", test_follows_desktop);
  return qp_test_run ();
}
