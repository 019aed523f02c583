#include "qp-desktop.h"

#ifdef G_OS_WIN32
#include <windows.h>
#endif

#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define PREFERRED 1 /* the value of either key that asks for it */

struct _QpDesktop
{
  GObject parent;
  GDBusConnection *bus;
  GCancellable *cancellable;
  guint subscription;
  gboolean dark;
  gboolean high_contrast;
};

G_DEFINE_FINAL_TYPE (QpDesktop, qp_desktop, G_TYPE_OBJECT)

/* Takes @value, which the portal wraps in one variant or two. */
static void
take_preference (QpDesktop *self, gboolean *preference, GVariant *value)
{
  while (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT))
    {
      g_autoptr (GVariant) wrapper = value;

      value = g_variant_get_variant (wrapper);
    }
  *preference = g_variant_is_of_type (value, G_VARIANT_TYPE_UINT32)
                && g_variant_get_uint32 (value) == PREFERRED;
  g_variant_unref (value);
  g_signal_emit_by_name (self, "changed");
}

static void
on_scheme_read (GObject *bus, GAsyncResult *result, gpointer self)
{
  g_autoptr (GVariant) reply =
    g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);

  if (reply != NULL)
    take_preference (self, &QP_DESKTOP (self)->dark, g_variant_get_child_value (reply, 0));
}

static void
on_contrast_read (GObject *bus, GAsyncResult *result, gpointer self)
{
  g_autoptr (GVariant) reply =
    g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);

  if (reply != NULL)
    take_preference (self, &QP_DESKTOP (self)->high_contrast, g_variant_get_child_value (reply, 0));
}

static void
on_setting_changed (GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *name, GVariant *arguments, gpointer data)
{
  QpDesktop *self = data;
  const char *key;

  if (!g_variant_is_of_type (arguments, G_VARIANT_TYPE ("(ssv)")))
    return;

  g_variant_get_child (arguments, 1, "&s", &key);
  if (g_str_equal (key, "color-scheme"))
    take_preference (self, &self->dark, g_variant_get_child_value (arguments, 2));
  else if (g_str_equal (key, "contrast"))
    take_preference (self, &self->high_contrast, g_variant_get_child_value (arguments, 2));
}

static void
ask_portal (QpDesktop *self, const char *key, GAsyncReadyCallback callback)
{
  g_dbus_connection_call (self->bus, PORTAL, PORTAL_PATH, PORTAL_SETTINGS, "Read",
                          g_variant_new ("(ss)", APPEARANCE, key), G_VARIANT_TYPE ("(v)"),
                          G_DBUS_CALL_FLAGS_NONE, -1, self->cancellable, callback, self);
}

static void
ask_windows (QpDesktop *self)
{
#ifdef G_OS_WIN32
  HIGHCONTRASTW contrast = { sizeof contrast };
  DWORD light = TRUE;

  RegGetValueW (HKEY_CURRENT_USER,
                L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize",
                L"AppsUseLightTheme", RRF_RT_REG_DWORD, NULL, &light, &(DWORD){ sizeof light });
  SystemParametersInfoW (SPI_GETHIGHCONTRAST, sizeof contrast, &contrast, 0);
  self->high_contrast = (contrast.dwFlags & HCF_HIGHCONTRASTON) != 0;
  self->dark = self->high_contrast ? GetGValue (GetSysColor (COLOR_WINDOW)) < 0x80 : !light;
#endif
}

QpDesktop *
qp_desktop_new (GDBusConnection *bus)
{
  QpDesktop *self = g_object_new (QP_TYPE_DESKTOP, NULL);

  ask_windows (self);
  if (bus == NULL)
    return self;

  self->bus = g_object_ref (bus);
  self->subscription = g_dbus_connection_signal_subscribe (
    bus, PORTAL, PORTAL_SETTINGS, "SettingChanged", PORTAL_PATH, APPEARANCE,
    G_DBUS_SIGNAL_FLAGS_NONE, on_setting_changed, self, NULL);
  ask_portal (self, "color-scheme", on_scheme_read);
  ask_portal (self, "contrast", on_contrast_read);
  return self;
}

gboolean
qp_desktop_is_dark (QpDesktop *self)
{
  return self->dark;
}

gboolean
qp_desktop_is_high_contrast (QpDesktop *self)
{
  return self->high_contrast;
}

static void
qp_desktop_finalize (GObject *object)
{
  QpDesktop *self = QP_DESKTOP (object);

  if (self->bus != NULL)
    g_dbus_connection_signal_unsubscribe (self->bus, self->subscription);
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_clear_object (&self->bus);
  G_OBJECT_CLASS (qp_desktop_parent_class)->finalize (object);
}

static void
qp_desktop_class_init (QpDesktopClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_desktop_finalize;
  g_signal_new ("changed", QP_TYPE_DESKTOP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
qp_desktop_init (QpDesktop *self)
{
  self->cancellable = g_cancellable_new ();
}
