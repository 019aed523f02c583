#include "qp-new-game-form.h"

#include "qp-dialog.h"
#include "qp-option-field.h"
#include "qp-registry.h"
#include "qp-seat-editor.h"

#include <glib/gi18n.h>

/* Lives as long as its dialog. */
typedef struct
{
  QpWindow *window;
  QpSettings *settings;
  QpDialog *dialog;
  const QpGame *game;
  QpOptions *options;
  GPtrArray *fields;
  QpSeatEditor *seats[2];
} Form;

static void
form_free (gpointer data)
{
  Form *self = data;

  g_clear_pointer (&self->options, qp_options_free);
  g_ptr_array_unref (self->fields);
  g_free (self);
}

/* Tries the options. Those that the player has left to the game show what it would choose. */
static gboolean
check_options (Form *self)
{
  g_autoptr (GError) error = NULL;
  g_auto (QpHeld) start = { self->game, self->game->rules->create (self->options, &error) };
  g_autoptr (QpOptions) chosen = NULL;

  qp_dialog_set_fault (self->dialog, error != NULL ? error->message : NULL);
  if (start.position == NULL)
    return FALSE;

  chosen = qp_game_get_options (self->game, start.position);
  for (guint i = 0; i < self->fields->len; i++)
    {
      QpOptionField *field = g_ptr_array_index (self->fields, i);

      if (qp_options_get (self->options, qp_option_field_get_option (field)->id) == NULL)
        qp_option_field_show (field, chosen);
    }
  return TRUE;
}

static void
on_field_changed (Form *self, QpOptionField *field)
{
  qp_option_field_store (field, self->options);
  check_options (self);
}

/* A value that was the game's own choice last time is left to it again. */
static void
forget_if_automatic (Form *self, const QpOption *option)
{
  g_autoptr (QpOptions) open = qp_options_copy (self->options);
  g_auto (QpHeld) start = { self->game, NULL };
  g_autoptr (QpOptions) chosen = NULL;

  qp_options_set (open, option->id, NULL, NULL);
  start.position = self->game->rules->create (open, NULL);
  chosen = start.position != NULL ? qp_game_get_options (self->game, start.position) : NULL;
  if (chosen != NULL
      && g_strcmp0 (qp_options_get (chosen, option->id), qp_options_get (self->options, option->id))
           == 0)
    qp_options_set (self->options, option->id, NULL, NULL);
}

static void
add_field (Form *self, const QpOption *option)
{
  QpOptionField *field = qp_option_field_new (self->game, option);

  if (option->fallback == NULL)
    forget_if_automatic (self, option);
  qp_option_field_show (field, self->options);
  g_signal_connect_swapped (field, "changed", G_CALLBACK (on_field_changed), self);
  g_ptr_array_add (self->fields, field);
  qp_dialog_add_row (self->dialog, qp_game_translate (self->game, option->label),
                     GTK_WIDGET (field));
}

static void
show_game (Form *self, const QpGame *game)
{
  int levels[2];

  qp_dialog_keep_rows (self->dialog, 1);
  g_ptr_array_set_size (self->fields, 0);
  g_clear_pointer (&self->options, qp_options_free);
  self->game = game;
  self->options = qp_settings_get_options (self->settings, game);

  for (const QpOption *option = game->options->game; option != NULL && option->id != NULL; option++)
    add_field (self, option);
  qp_dialog_add_row (self->dialog, NULL, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));

  qp_settings_get_levels (self->settings, game, levels);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      self->seats[side] = QP_SEAT_EDITOR (qp_seat_editor_new (levels[side]));
      qp_dialog_add_row (self->dialog, qp_game_get_side_name (game, side),
                         GTK_WIDGET (self->seats[side]));
    }
  check_options (self);
}

static void
on_game_toggled (GtkToggleButton *button, Form *self)
{
  if (gtk_toggle_button_get_active (button))
    show_game (self, g_object_get_data (G_OBJECT (button), "game"));
}

static void
on_accepted (Form *self)
{
  int levels[] = { qp_seat_editor_get_level (self->seats[0]),
                   qp_seat_editor_get_level (self->seats[1]) };

  if (!check_options (self))
    return;

  qp_settings_set_options (self->settings, self->game, self->options);
  qp_settings_set_levels (self->settings, self->game, levels);
  qp_window_start_game (self->window, self->game, self->options, levels);
  gtk_window_destroy (GTK_WINDOW (self->dialog));
}

void
qp_new_game_form_show (QpWindow *window, QpSettings *settings, const QpGame *game)
{
  const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());
  GtkWidget *switcher, *button = NULL;
  Form *self;

  if (games[0] == NULL)
    return;

  self = g_new (Form, 1);
  *self =
    (Form){ window, settings, qp_dialog_new (GTK_WINDOW (window), _ ("New Game"), _ ("_Start")),
            .fields = g_ptr_array_new () };
  g_object_set_data_full (G_OBJECT (self->dialog), "form", self, form_free);
  g_signal_connect_swapped (self->dialog, "accepted", G_CALLBACK (on_accepted), self);

  switcher = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  gtk_widget_add_css_class (switcher, "linked");
  qp_dialog_add_row (self->dialog, NULL, switcher);

  for (int i = 0; games[i] != NULL; i++)
    {
      button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", qp_game_get_name (games[i]), "group",
                             button, NULL);
      g_object_set_data (G_OBJECT (button), "game", (gpointer) games[i]);
      g_signal_connect (button, "toggled", G_CALLBACK (on_game_toggled), self);
      gtk_box_append (GTK_BOX (switcher), button);
      if (games[i] == (game != NULL ? game : games[0]))
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
    }
  gtk_window_present (GTK_WINDOW (self->dialog));
}
