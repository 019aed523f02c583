#include "qp-reopen-form.h"

#include "qp-charset.h"
#include "qp-dialog.h"
#include "qp-encoding.h"
#include "qp-sgf.h"

#include <glib/gi18n.h>

/* Entry 0 of each list leaves the choice to the content. */
static guint
get_choice (GtkWindow *dialog, const char *name)
{
  GtkDropDown *list = g_object_get_data (G_OBJECT (dialog), name);

  return list != NULL ? gtk_drop_down_get_selected (list) : 0;
}

static void
on_accepted (GtkWindow *dialog)
{
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (dialog));
  guint game = get_choice (dialog, "game"), encoding = get_choice (dialog, "encoding");

  gtk_window_destroy (dialog);
  gtk_widget_activate_action (
    window, "win.reopen-as", "(ss)",
    game > 0 ? qp_registry_get_games (qp_registry_get_default ())[game - 1]->identity->id : "",
    encoding > 0 ? qp_encoding_choices[encoding - 1].id : "");
}

static void
add_list (QpDialog *dialog, const char *name, const char *label, GtkStringList *names, guint chosen)
{
  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (names), NULL);

  gtk_drop_down_set_selected (GTK_DROP_DOWN (list), chosen);
  g_object_set_data (G_OBJECT (dialog), name, list);
  qp_dialog_add_row (dialog, label, list);
}

static void
add_choices (QpDialog *dialog, const QpRecord *record)
{
  const QpCollection *collection = qp_record_get_collection (record);
  const char *automatic[] = { _ ("Automatic"), NULL };
  GtkStringList *names;
  guint chosen = 0;

  if (collection->encoding != NULL)
    {
      names = gtk_string_list_new (automatic);
      for (guint i = 0; qp_encoding_choices[i].id != NULL; i++)
        {
          gtk_string_list_append (names, _ (qp_encoding_choices[i].label));
          if (g_str_equal (qp_charset_widen (qp_encoding_choices[i].id),
                           qp_charset_widen (collection->encoding)))
            chosen = i + 1;
        }
      add_list (dialog, "encoding", _ ("Encoding"), names, chosen);
    }

  if (collection->format == &qp_sgf_format)
    {
      const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());

      names = gtk_string_list_new (automatic);
      for (guint i = 0; games[i] != NULL; i++)
        gtk_string_list_append (names, qp_game_get_name (games[i]));
      add_list (dialog, "game", _ ("Game"), names, 0);
    }
}

void
qp_reopen_form_show (GtkWindow *window, const QpRecord *record, gboolean can_reopen)
{
  const GPtrArray *warnings = qp_record_get_warnings (record);
  QpDialog *dialog = qp_dialog_new (window, _ ("Reopen"), can_reopen ? _ ("_Reopen") : NULL);

  qp_dialog_add_row (dialog, _ ("Format"),
                     qp_label_new (qp_record_get_collection (record)->format != NULL
                                     ? qp_record_get_collection (record)->format->name
                                     : "",
                                   NULL));
  if (can_reopen)
    add_choices (dialog, record);

  if (warnings->len > 0)
    {
      GtkWidget *list =
        g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);

      for (guint i = 0; i < warnings->len; i++)
        {
          g_autofree char *start = qp_text_start (g_ptr_array_index (warnings, i), QP_MAX_WARNING);

          gtk_box_append (GTK_BOX (list), qp_paragraph_new (start, NULL));
        }
      qp_dialog_add_row (dialog, NULL,
                         g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "min-content-height",
                                       MIN (warnings->len, 5) * 46, NULL));
    }
  g_signal_connect (dialog, "accepted", G_CALLBACK (on_accepted), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}
