#include "qp-engine-form.h"

#include "qp-dialog.h"
#include "qp-external-engine.h"
#include "qp-log.h"

#include <glib/gi18n.h>

#define LOG_INTERVAL_MS 500

typedef struct
{
  QpDialog *dialog;
  QpSettings *settings;
  const QpGame *game;
  char *command; /* of the chosen engine, or NULL */
  gboolean filling;
  QpPlayer *trial;
  GCancellable *work;
  guint ticker;

  GtkDropDown *choice;
  GtkWidget *remove;
  GtkEditable *entry;
  GtkWidget *details;
  GtkCheckButton *analyses;
  GtkSpinButton *seconds;
  GtkTextBuffer *options;
  GtkTextBuffer *offered;
  GtkTextBuffer *log;
} Form;

static void
end_trial (Form *self)
{
  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
  g_clear_pointer (&self->trial, qp_player_dismiss);
}

static void
form_free (gpointer data)
{
  Form *self = data;

  end_trial (self);
  g_clear_handle_id (&self->ticker, g_source_remove);
  g_free (self->command);
  g_free (self);
}

/* The form may outlive its widgets for a moment. */
static void
on_hidden (Form *self)
{
  end_trial (self);
  g_clear_handle_id (&self->ticker, g_source_remove);
  self->filling = TRUE;
}

static char *
get_text (GtkTextBuffer *buffer)
{
  char *text;

  g_object_get (buffer, "text", &text, NULL);
  return text;
}

static gboolean
show_log (gpointer data)
{
  Form *self = data;
  g_autofree char *text =
    self->command != NULL ? qp_log_read (qp_log_get (self->command)) : g_strdup ("");
  g_autofree char *shown = get_text (self->log);

  if (!g_str_equal (text, shown))
    gtk_text_buffer_set_text (self->log, text, -1);
  return G_SOURCE_CONTINUE;
}

static void
on_described (GObject *external, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = qp_external_engine_describe_finish (result, &error);
  Form *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  gtk_text_buffer_set_text (self->offered, text != NULL ? text : "", -1);
  qp_dialog_set_fault (self->dialog, error != NULL ? error->message : NULL);
  end_trial (self);
  show_log (self);
}

static void
on_try (Form *self)
{
  g_autoptr (GError) error = NULL;

  end_trial (self);
  self->trial = qp_external_engine_open (self->settings, self->game, self->command, &error);
  qp_dialog_set_fault (self->dialog, error != NULL ? error->message : NULL);
  if (self->trial == NULL)
    return;

  gtk_text_buffer_set_text (self->offered, _ ("Starting…"), -1);
  qp_external_engine_describe_async (QP_EXTERNAL_ENGINE (self->trial),
                                     self->work = g_cancellable_new (), on_described, self);
}

static void
on_chosen (Form *self)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self->choice);
  g_autofree char *analyst = NULL;
  g_autofree char *options = NULL;
  int seconds;

  if (self->filling)
    return;

  end_trial (self);
  g_free (self->command);
  self->command = item != NULL ? g_strdup (gtk_string_object_get_string (item)) : NULL;
  analyst = qp_settings_get_analyst (self->settings, self->game);
  options = qp_settings_get_engine (self->settings, self->game, item != NULL ? self->command : "",
                                    &seconds);

  self->filling = TRUE;
  gtk_check_button_set_active (self->analyses,
                               analyst != NULL && g_strcmp0 (analyst, self->command) == 0);
  gtk_spin_button_set_value (self->seconds, seconds);
  gtk_text_buffer_set_text (self->options, options, -1);
  gtk_text_buffer_set_text (self->offered, "", -1);
  self->filling = FALSE;

  gtk_widget_set_sensitive (self->details, item != NULL);
  gtk_widget_set_sensitive (self->remove, item != NULL);
  qp_dialog_set_fault (self->dialog, NULL);
  show_log (self);
}

/* Chooses @wanted, if that is not NULL. */
static void
list_engines (Form *self, const char *wanted)
{
  g_auto (GStrv) commands = qp_external_engine_list (self->settings, self->game);
  g_autoptr (GtkStringList) model = gtk_string_list_new ((const char *const *) commands);

  self->filling = TRUE;
  gtk_drop_down_set_model (self->choice, G_LIST_MODEL (model));
  for (guint i = 0; commands[i] != NULL; i++)
    if (g_strcmp0 (commands[i], wanted) == 0)
      gtk_drop_down_set_selected (self->choice, i);
  self->filling = FALSE;
  on_chosen (self);
}

static void
on_edited (Form *self)
{
  g_autofree char *options = NULL;

  if (!self->filling && self->command != NULL)
    qp_settings_set_engine (self->settings, self->game, self->command,
                            options = get_text (self->options),
                            gtk_spin_button_get_value_as_int (self->seconds));
}

static void
on_analyst_toggled (Form *self)
{
  if (!self->filling)
    qp_settings_set_analyst (self->settings, self->game,
                             gtk_check_button_get_active (self->analyses) ? self->command : NULL);
}

static void
on_add (Form *self)
{
  g_autofree char *command = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  int seconds;
  g_autofree char *options = qp_settings_get_engine (self->settings, self->game, command, &seconds);

  if (*command == '\0')
    return;

  qp_settings_set_engine (self->settings, self->game, command, options, seconds);
  gtk_editable_set_text (self->entry, "");
  list_engines (self, command);
  on_try (self);
}

static void
on_remove (Form *self)
{
  qp_settings_remove_engine (self->settings, self->game, self->command);
  list_engines (self, NULL);
}

/* @field, and after it a button that calls @callback. */
static GtkWidget *
create_row (Form *self, gpointer field, const char *label, void (*callback) (Form *self))
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6),
            *button = gtk_button_new_with_label (label);

  gtk_widget_set_hexpand (field, TRUE);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (callback), self);
  gtk_box_append (GTK_BOX (row), field);
  gtk_box_append (GTK_BOX (row), button);
  return row;
}

static GtkTextBuffer *
add_page (GtkWidget *notebook, const char *title, gboolean editable)
{
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", editable, "monospace", TRUE,
                                  "accepts-tab", FALSE, "left-margin", 6, "top-margin", 4, NULL);

  gtk_notebook_append_page (GTK_NOTEBOOK (notebook),
                            g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                                          qp_widget_set_name (view, title), "min-content-height",
                                          170, NULL),
                            gtk_label_new (title));
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
}

static GtkWidget *
create_details (Form *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 10)),
         *time = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkWidget *notebook = gtk_notebook_new ();

  self->analyses =
    GTK_CHECK_BUTTON (gtk_check_button_new_with_label (_ ("Use it for analysis and review")));
  self->seconds = GTK_SPIN_BUTTON (
    qp_widget_set_name (gtk_spin_button_new_with_range (1, 600, 1), _ ("Seconds for a move")));
  self->offered = add_page (notebook, _ ("What It Offers"), FALSE);
  self->options = add_page (notebook, _ ("Your Options"), TRUE);
  self->log = add_page (notebook, _ ("Log"), FALSE);
  g_signal_connect_swapped (self->analyses, "toggled", G_CALLBACK (on_analyst_toggled), self);
  g_signal_connect_swapped (self->seconds, "value-changed", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (self->options, "changed", G_CALLBACK (on_edited), self);

  gtk_box_append (time, qp_label_new (_ ("Seconds for a move"), NULL));
  gtk_box_append (time, GTK_WIDGET (self->seconds));
  gtk_box_append (box, GTK_WIDGET (self->analyses));
  gtk_box_append (box, create_row (self, time, _ ("Test"), on_try));
  gtk_box_append (box, notebook);
  gtk_box_append (
    box,
    qp_paragraph_new (
      _ (
        "Give an option as NAME=VALUE, one to a line. To play an engine, click a player’s name beside the board."),
      "detail"));
  return GTK_WIDGET (box);
}

static void
set_up_item (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = qp_line_new (NULL, NULL);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 34, NULL);
  gtk_list_item_set_child (item, label);
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

void
qp_engine_form_show (GtkWindow *parent, QpSettings *settings, const QpGame *game)
{
  g_autofree char *title = g_strdup_printf (_ ("Engines for %s"), qp_game_get_name (game));
  g_autofree char *analyst = qp_settings_get_analyst (settings, game);
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  Form *self = g_new0 (Form, 1);
  GtkWidget *row;

  *self = (Form){ qp_dialog_new (parent, title, NULL), settings, game };
  g_object_set_data_full (G_OBJECT (self->dialog), "form", self, form_free);
  g_signal_connect_swapped (self->dialog, "unmap", G_CALLBACK (on_hidden), self);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_item), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);

  self->entry = GTK_EDITABLE (qp_widget_set_name (
    g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("A program, with any arguments"), NULL),
    _ ("Command")));
  self->choice = g_object_new (GTK_TYPE_DROP_DOWN, "factory", factory, NULL);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_add), self);
  g_signal_connect_swapped (self->choice, "notify::selected", G_CALLBACK (on_chosen), self);
  qp_dialog_add_row (self->dialog, _ ("Command"),
                     create_row (self, self->entry, _ ("Add"), on_add));
  qp_dialog_add_row (self->dialog, _ ("Engine"),
                     row = create_row (self, qp_widget_set_name (self->choice, _ ("Engine")),
                                       _ ("Forget"), on_remove));
  qp_dialog_add_row (self->dialog, NULL, self->details = create_details (self));
  self->remove = gtk_widget_get_last_child (row);
  self->ticker = g_timeout_add (LOG_INTERVAL_MS, show_log, self);
  list_engines (self, analyst);
  gtk_window_present (GTK_WINDOW (self->dialog));
}
