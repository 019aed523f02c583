#include "qp-color-scheme.h"

#include "qp-widgets.h"

#ifdef G_OS_WIN32
#include <windows.h>
#endif

#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define PREFERRED 1 /* the value of either key that asks for it */

struct _QpColorScheme
{
  GObject parent;
  QpSettings *settings;
  GDBusConnection *bus;
  guint subscription;
  GCancellable *cancellable;
  gboolean dark; /* as the desktop prefers */
  gboolean high_contrast;
  gboolean made_dark;
  gboolean made_high_contrast;
  GtkCssProvider *high_contrast_style; /* while it applies */
};

G_DEFINE_FINAL_TYPE (QpColorScheme, qp_color_scheme, G_TYPE_OBJECT)

static gboolean
is_high_contrast_theme (const char *name)
{
  return name != NULL && (strstr (name, "HighContrast") != NULL || strstr (name, ":hc") != NULL);
}

static gboolean
is_gtk_high_contrast (void)
{
  g_autofree char *name = NULL;

#if GTK_CHECK_VERSION(4, 20, 0)
  GtkInterfaceContrast contrast;

  g_object_get (gtk_settings_get_default (), "gtk-interface-contrast", &contrast, NULL);
  if (contrast == GTK_INTERFACE_CONTRAST_MORE)
    return TRUE;
#endif
  g_object_get (gtk_settings_get_default (), "gtk-theme-name", &name, NULL);
  return is_high_contrast_theme (name) || is_high_contrast_theme (g_getenv ("GTK_THEME"));
}

float
qp_get_dim_opacity (void)
{
  return is_gtk_high_contrast () ? 1 : 0.62F;
}

/* Left alone, GTK keeps to the user's own GTK settings. Takes @value. */
static void
override (gboolean *overridden, gboolean wanted, const char *property, GVariant *value)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (value);
  g_auto (GValue) plain = G_VALUE_INIT;

  if (wanted == *overridden)
    return;

  *overridden = wanted;
  g_dbus_gvariant_to_gvalue (owned, &plain);
  if (wanted)
    g_object_set_property (G_OBJECT (gtk_settings_get_default ()), property, &plain);
  else
    gtk_settings_reset_property (gtk_settings_get_default (), property);
}

static GtkCssProvider *
add_style (const char *resource, guint priority)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (provider, resource);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider), priority);
  return provider; /* which the display holds */
}

static void
use_high_contrast_style (QpColorScheme *self, gboolean wanted)
{
  if (wanted && self->high_contrast_style == NULL)
    self->high_contrast_style = add_style (QP_RESOURCE_PATH "/high-contrast.css",
                                           GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  else if (!wanted && self->high_contrast_style != NULL)
    gtk_style_context_remove_provider_for_display (
      gdk_display_get_default (),
      GTK_STYLE_PROVIDER (g_steal_pointer (&self->high_contrast_style)));
}

static void
apply (QpColorScheme *self)
{
  gboolean dark = self->dark || qp_settings_get_theme (self->settings) == QP_THEME_NIGHT;

#if GTK_CHECK_VERSION(4, 20, 0)
  override (&self->made_dark, dark, "gtk-interface-color-scheme",
            g_variant_new_int32 (GTK_INTERFACE_COLOR_SCHEME_DARK));
  override (&self->made_high_contrast, self->high_contrast, "gtk-interface-contrast",
            g_variant_new_int32 (GTK_INTERFACE_CONTRAST_MORE));
#else
  override (&self->made_dark, dark, "gtk-application-prefer-dark-theme",
            g_variant_new_boolean (TRUE));
  override (&self->made_high_contrast, self->high_contrast, "gtk-theme-name",
            g_variant_new_string ("HighContrast"));
#endif
  use_high_contrast_style (self, is_gtk_high_contrast ());
  qp_settings_set_usual_theme (self->settings,
                               is_gtk_high_contrast () ? QP_THEME_PAPER : QP_THEME_WOOD);
}

/* Takes @value, which the portal wraps in one variant or two. */
static void
take_preference (QpColorScheme *self, gboolean *preference, GVariant *value)
{
  while (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT))
    {
      g_autoptr (GVariant) wrapper = value;

      value = g_variant_get_variant (wrapper);
    }
  *preference = g_variant_is_of_type (value, G_VARIANT_TYPE_UINT32)
                && g_variant_get_uint32 (value) == PREFERRED;
  g_variant_unref (value);
  apply (self);
}

static void
on_scheme_read (GObject *bus, GAsyncResult *result, gpointer self)
{
  g_autoptr (GVariant) reply =
    g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);

  if (reply != NULL)
    take_preference (self, &QP_COLOR_SCHEME (self)->dark, g_variant_get_child_value (reply, 0));
}

static void
on_contrast_read (GObject *bus, GAsyncResult *result, gpointer self)
{
  g_autoptr (GVariant) reply =
    g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL);

  if (reply != NULL)
    take_preference (self, &QP_COLOR_SCHEME (self)->high_contrast,
                     g_variant_get_child_value (reply, 0));
}

static void
on_setting_changed (GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *name, GVariant *arguments, gpointer data)
{
  QpColorScheme *self = data;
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
ask_portal (QpColorScheme *self, const char *key, GAsyncReadyCallback callback)
{
  g_dbus_connection_call (self->bus, PORTAL, PORTAL_PATH, PORTAL_SETTINGS, "Read",
                          g_variant_new ("(ss)", APPEARANCE, key), G_VARIANT_TYPE ("(v)"),
                          G_DBUS_CALL_FLAGS_NONE, -1, self->cancellable, callback, self);
}

static void
ask_windows (QpColorScheme *self)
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

static void
follow (QpColorScheme *self, gpointer object, const char *signal)
{
  g_signal_connect_object (object, signal, G_CALLBACK (apply), self, G_CONNECT_SWAPPED);
}

QpColorScheme *
qp_color_scheme_new (GDBusConnection *bus, QpSettings *settings)
{
  QpColorScheme *self = g_object_new (QP_TYPE_COLOR_SCHEME, NULL);

  self->settings = g_object_ref (settings);
  add_style (QP_RESOURCE_PATH "/style.css", GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  ask_windows (self);
  follow (self, settings, "notify::theme");
  follow (self, gtk_settings_get_default (), "notify::gtk-theme-name");
  follow (self, gtk_settings_get_default (), "notify::gtk-interface-contrast");
  apply (self);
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

static void
qp_color_scheme_finalize (GObject *object)
{
  QpColorScheme *self = QP_COLOR_SCHEME (object);

  use_high_contrast_style (self, FALSE);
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
