#include "qp-game-form.h"

#include "qp-option-field.h"
#include "qp-registry.h"

#include <glib/gi18n.h>

static void
form_free (gpointer data)
{
  QpGameForm *self = data;

  g_clear_pointer (&self->options, qp_options_free);
  g_ptr_array_unref (self->fields);
  g_free (self);
}

/* Tries the options. Those that the player has left to the game show what it would choose. */
static gboolean
check_options (QpGameForm *self)
{
  g_autoptr (GError) error = NULL;
  g_auto (QpOwnedPosition) start = { self->game,
                                     self->game->rules->create (self->options, &error) };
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
on_field_changed (QpGameForm *self, QpOptionField *field)
{
  qp_option_field_store (field, self->options);
  check_options (self);
}

/* A value that was the game's own choice last time is left to it again. */
static void
forget_if_automatic (QpGameForm *self, const QpOption *option)
{
  g_autoptr (QpOptions) open = qp_options_copy (self->options);
  g_auto (QpOwnedPosition) start = { self->game, NULL };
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
add_field (QpGameForm *self, const QpOption *option)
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
show_game (QpGameForm *self, const QpGame *game)
{
  QpTimeControl control = qp_settings_get_clock (self->settings, game);

  qp_dialog_keep_rows (self->dialog, 1);
  g_ptr_array_set_size (self->fields, 0);
  g_clear_pointer (&self->options, qp_options_free);
  self->game = game;
  self->options = qp_settings_get_options (self->settings, game);

  for (const QpOption *option = game->options->game; option != NULL && option->id != NULL; option++)
    add_field (self, option);
  qp_dialog_add_row (self->dialog, _ ("Clock"),
                     GTK_WIDGET (self->clock = qp_clock_editor_new (&control)));
  qp_dialog_add_row (self->dialog, NULL, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  self->kind->add_rows (self);
  check_options (self);
}

static void
on_game_toggled (GtkToggleButton *button, QpGameForm *self)
{
  if (gtk_toggle_button_get_active (button))
    show_game (self, g_object_get_data (G_OBJECT (button), "game"));
}

static void
on_accepted (QpGameForm *self)
{
  g_autoptr (GError) error = NULL;
  QpTimeControl control;

  gtk_window_set_focus (GTK_WINDOW (self->dialog), NULL); /* which commits a number being typed */
  control = qp_clock_editor_get (self->clock);
  if (!check_options (self))
    return;
  if (!self->kind->start (self, &control, &error))
    {
      qp_dialog_set_fault (self->dialog, error->message);
      return;
    }

  qp_settings_set_options (self->settings, self->game, self->options);
  qp_settings_set_clock (self->settings, self->game, &control);
  gtk_window_destroy (GTK_WINDOW (self->dialog));
}

void
qp_game_form_show (const QpGameFormKind *kind, QpWindow *window, QpSettings *settings,
                   const QpGame *game)
{
  const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());
  GtkWidget *switcher, *button = NULL;
  QpGameForm *self;

  if (games[0] == NULL)
    return;

  self = g_malloc0 (kind->size);
  *self = (QpGameForm){ kind, window, settings,
                        qp_dialog_new (GTK_WINDOW (window), _ (kind->title), _ (kind->verb)),
                        .fields = g_ptr_array_new () };
  qp_dialog_allow_scrolling (self->dialog);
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
