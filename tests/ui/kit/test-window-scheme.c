/* The window follows the desktop's dark and contrast, as the test's own settings portal tells them.
 */
#include "driver.h"

#define PORTAL_PATH "/org/freedesktop/portal/desktop"

static void
announce (GDBusConnection *portal, const char *key, guint value)
{
  g_dbus_connection_emit_signal (
    portal, NULL, PORTAL_PATH, "org.freedesktop.portal.Settings", "SettingChanged",
    g_variant_new_parsed ("('org.freedesktop.appearance', %s, <%u>)", key, value), NULL);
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
  announce (portal, "color-scheme", 1);
  wait_until (is_dark (window));
  announce (portal, "color-scheme", 0);
  wait_until (!is_dark (window));

  announce (portal, "contrast", 1);
  wait_until (get_screen_color (window, 0.5, 4.5) == 0xffffff);
  announce (portal, "contrast", 0);
  wait_until (qp_board_view_get_look (get_board (window))->theme == QP_THEME_WOOD);

  /* The player's own choice stands. */
  announce (portal, "contrast", 1);
  wait_until (qp_settings_get_theme (qp_window_get_settings (window)) == QP_THEME_PAPER);
  g_object_set (qp_window_get_settings (window), "theme", "wood", NULL);
  g_assert_cmpint (qp_board_view_get_look (get_board (window))->theme, ==, QP_THEME_WOOD);
  g_bus_unown_name (name);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/window/follows-dark-and-contrast", test_follows_desktop);
  return qp_test_run ();
}
