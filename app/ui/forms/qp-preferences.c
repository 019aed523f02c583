#include "qp-preferences.h"

#include "qp-dialog.h"
#include "qp-language.h"

#include <glib/gi18n.h>

static GtkWidget *
create_drop_down (GtkStringList *labels, guint selected, QpSettings *settings)
{
  GtkWidget *drop_down = gtk_drop_down_new (G_LIST_MODEL (labels), NULL);

  gtk_drop_down_set_selected (GTK_DROP_DOWN (drop_down), selected);
  g_object_set_data (G_OBJECT (drop_down), "settings", settings);
  return drop_down;
}

/* The first entry is the system's language. */
static void
on_language_chosen (GtkDropDown *drop_down, GParamSpec *spec, GtkLabel *note)
{
  guint selected = gtk_drop_down_get_selected (drop_down);
  const QpLanguage *language = selected > 0 ? &qp_languages[selected - 1] : NULL;

  g_object_set (g_object_get_data (G_OBJECT (drop_down), "settings"), "language",
                language != NULL ? language->id : "", NULL);
  gtk_label_set_text (note, language != NULL
                              ? language->restart
                              : _ ("Qipan will be in the system’s language when it next starts."));
  gtk_widget_set_visible (GTK_WIDGET (note), TRUE);
}

static void
add_language (QpDialog *dialog, QpSettings *settings)
{
  g_autofree char *id = qp_settings_get_text (settings, "language");
  const QpLanguage *chosen = qp_language_find (id);
  GtkStringList *labels = gtk_string_list_new ((const char *[]){ _ ("Same as the System"), NULL });
  GtkWidget *note = qp_label_new (NULL, "detail");
  GtkWidget *drop_down;

  for (const QpLanguage *language = qp_languages; language->id != NULL; language++)
    gtk_string_list_append (labels,
                            qp_text_is_drawable (language->name) ? language->name : language->id);
  drop_down =
    create_drop_down (labels, chosen != NULL ? (guint) (chosen - qp_languages) + 1 : 0, settings);
  g_signal_connect (drop_down, "notify::selected", G_CALLBACK (on_language_chosen), note);
  gtk_widget_set_visible (note, FALSE);
  qp_dialog_add_row (dialog, _ ("Language"), drop_down);
  qp_dialog_add_row (dialog, NULL, note);
}

static void
on_theme_chosen (GtkDropDown *drop_down)
{
  g_object_set (g_object_get_data (G_OBJECT (drop_down), "settings"), "theme",
                qp_theme_choices[gtk_drop_down_get_selected (drop_down)].id, NULL);
}

static void
add_theme (QpDialog *dialog, QpSettings *settings)
{
  GtkStringList *labels = gtk_string_list_new (NULL);
  GtkWidget *drop_down;

  for (const QpChoice *choice = qp_theme_choices; choice->id != NULL; choice++)
    gtk_string_list_append (labels, _ (choice->label));
  drop_down = create_drop_down (labels, qp_settings_get_theme (settings), settings);
  g_signal_connect (drop_down, "notify::selected", G_CALLBACK (on_theme_chosen), NULL);
  qp_dialog_add_row (dialog, _ ("Theme"), drop_down);
}

void
qp_preferences_show (GtkWindow *parent, QpSettings *settings)
{
  static const QpChoice flags[] = {
    { "sounds", N_ ("Play sounds") },
    { "coordinates", N_ ("Show coordinates") },
    { "show-variations", N_ ("Show variations on the board") },
    { "keep-chat", N_ ("Keep the chat of LAN games in the record") },
  };
  QpDialog *dialog = qp_dialog_new (parent, _ ("Preferences"), NULL);

  add_language (dialog, settings);
  add_theme (dialog, settings);
  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    {
      GtkWidget *check = gtk_check_button_new_with_label (_ (flags[i].label));

      g_object_bind_property (settings, flags[i].id, check, "active",
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
      qp_dialog_add_row (dialog, NULL, check);
    }
  gtk_window_present (GTK_WINDOW (dialog));
}
