#include "qp-color-scheme.h"

#include "qp-desktop.h"
#include "qp-widgets.h"

struct _QpColorScheme
{
  GObject parent;
  QpSettings *settings;
  QpDesktop *desktop;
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

static void
use_high_contrast_style (QpColorScheme *self, gboolean wanted)
{
  if (wanted && self->high_contrast_style == NULL)
    {
      self->high_contrast_style = gtk_css_provider_new ();
      gtk_css_provider_load_from_resource (self->high_contrast_style,
                                           QP_RESOURCE_PATH "/high-contrast.css");
      gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                                  GTK_STYLE_PROVIDER (self->high_contrast_style),
                                                  GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
    }
  else if (!wanted && self->high_contrast_style != NULL)
    {
      gtk_style_context_remove_provider_for_display (
        gdk_display_get_default (), GTK_STYLE_PROVIDER (self->high_contrast_style));
      g_clear_object (&self->high_contrast_style);
    }
}

static void
apply (QpColorScheme *self)
{
  gboolean dark =
    qp_desktop_is_dark (self->desktop) || qp_settings_get_theme (self->settings) == QP_THEME_NIGHT;
  gboolean high_contrast = qp_desktop_is_high_contrast (self->desktop);

#if GTK_CHECK_VERSION(4, 20, 0)
  override (&self->made_dark, dark, "gtk-interface-color-scheme",
            g_variant_new_int32 (GTK_INTERFACE_COLOR_SCHEME_DARK));
  override (&self->made_high_contrast, high_contrast, "gtk-interface-contrast",
            g_variant_new_int32 (GTK_INTERFACE_CONTRAST_MORE));
#else
  override (&self->made_dark, dark, "gtk-application-prefer-dark-theme",
            g_variant_new_boolean (TRUE));
  override (&self->made_high_contrast, high_contrast, "gtk-theme-name",
            g_variant_new_string ("HighContrast"));
#endif
  use_high_contrast_style (self, is_gtk_high_contrast ());
  qp_settings_set_usual_theme (self->settings,
                               is_gtk_high_contrast () ? QP_THEME_PAPER : QP_THEME_WOOD);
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
  self->desktop = qp_desktop_new (bus);
  follow (self, settings, "notify::theme");
  follow (self, self->desktop, "changed");
  follow (self, gtk_settings_get_default (), "notify::gtk-theme-name");
  follow (self, gtk_settings_get_default (), "notify::gtk-interface-contrast");
  apply (self);
  return self;
}

static void
qp_color_scheme_finalize (GObject *object)
{
  QpColorScheme *self = QP_COLOR_SCHEME (object);

  use_high_contrast_style (self, FALSE);
  g_object_unref (self->desktop);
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
}
