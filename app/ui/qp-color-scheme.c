#include "qp-color-scheme.h"

#include <gtk/gtk.h>

#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define KEY "color-scheme"
#define PREFER_DARK 1

struct _QpColorScheme
{
  GObject parent;
  QpSettings *settings;
  GDBusConnection *bus;
  GCancellable *cancellable;
  guint subscription;
  gboolean desktop_is_dark;
  gboolean forced;
};

G_DEFINE_FINAL_TYPE (QpColorScheme, qp_color_scheme, G_TYPE_OBJECT)

/* Left alone, GTK keeps to the user's own GTK settings, dark or light. */
static void
apply (QpColorScheme *self)
{
  gboolean dark = self->desktop_is_dark || qp_settings_get_theme (self->settings) == QP_THEME_NIGHT;
#if GTK_CHECK_VERSION(4, 20, 0)
  const char *property = "gtk-interface-color-scheme";
  int value = GTK_INTERFACE_COLOR_SCHEME_DARK;
#else
  const char *property = "gtk-application-prefer-dark-theme";
  int value = TRUE;
#endif

  if (dark == self->forced)
    return;

  self->forced = dark;
  if (dark)
    g_object_set (gtk_settings_get_default (), property, value, NULL);
  else
    gtk_settings_reset_property (gtk_settings_get_default (), property);
}

/* Takes @value, which the portal wraps in one variant or two. */
static void
read_preference (QpColorScheme *self, GVariant *value)
{
  while (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT))
    {
      g_autoptr (GVariant) wrapper = value;

      value = g_variant_get_variant (wrapper);
    }
  self->desktop_is_dark = g_variant_is_of_type (value, G_VARIANT_TYPE_UINT32)
                          && g_variant_get_uint32 (value) == PREFER_DARK;
  g_variant_unref (value);
  apply (self);
}

static void
on_read (GObject *bus, GAsyncResult *result, gpointer self)
{
  g_autoptr (GVariant) reply =
    g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);

  if (reply != NULL)
    read_preference (self, g_variant_get_child_value (reply, 0));
}

static void
on_setting_changed (GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *name, GVariant *arguments, gpointer self)
{
  const char *key;

  if (!g_variant_is_of_type (arguments, G_VARIANT_TYPE ("(ssv)")))
    return;

  g_variant_get_child (arguments, 1, "&s", &key);
  if (g_str_equal (key, KEY))
    read_preference (self, g_variant_get_child_value (arguments, 2));
}

QpColorScheme *
qp_color_scheme_new (GDBusConnection *bus, QpSettings *settings)
{
  QpColorScheme *self = g_object_new (QP_TYPE_COLOR_SCHEME, NULL);

  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "notify::theme", G_CALLBACK (apply), self, G_CONNECT_SWAPPED);
  apply (self);

  if (bus != NULL)
    {
      self->bus = g_object_ref (bus);
      self->subscription = g_dbus_connection_signal_subscribe (
        bus, PORTAL, PORTAL_SETTINGS, "SettingChanged", PORTAL_PATH, APPEARANCE,
        G_DBUS_SIGNAL_FLAGS_NONE, on_setting_changed, self, NULL);
      g_dbus_connection_call (bus, PORTAL, PORTAL_PATH, PORTAL_SETTINGS, "Read",
                              g_variant_new ("(ss)", APPEARANCE, KEY), G_VARIANT_TYPE ("(v)"),
                              G_DBUS_CALL_FLAGS_NONE, -1, self->cancellable, on_read, self);
    }
  return self;
}

static void
qp_color_scheme_finalize (GObject *object)
{
  QpColorScheme *self = QP_COLOR_SCHEME (object);

  if (self->bus != NULL)
    g_dbus_connection_signal_unsubscribe (self->bus, self->subscription);
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_clear_object (&self->bus);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (qp_color_scheme_parent_class)->finalize (object);
}

static void
qp_color_scheme_class_init (QpColorSchemeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_color_scheme_finalize;
}

static void
qp_color_scheme_init (QpColorScheme *self)
{
  self->cancellable = g_cancellable_new ();
}
