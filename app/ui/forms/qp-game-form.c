#include "qp-game-form.h"

#include "qp-clock-editor.h"
#include "qp-games.h"
#include "qp-option-field.h"
#include "qp-registry.h"

#define FIRST_OPTION_ROW 1

typedef struct
{
  QpSettings *settings;
  const QpGame *game;
  QpOptions *options;
  QpSide pupil; /* by the last options that were sound */
  GPtrArray *fields;
  GtkBox *switcher;
  QpClockEditor *clock;
} QpGameFormPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (QpGameForm, qp_game_form, QP_TYPE_DIALOG)

/* Tries the options. Those that the player has left to the game show what it would choose. */
static gboolean
check_options (QpGameForm *self)
{
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (self);
  g_autoptr (GError) error = NULL;
  g_auto (QpOwnedPosition) start = { priv->game,
                                     priv->game->rules->create (priv->options, &error) };
  g_autoptr (QpOptions) chosen = NULL;

  qp_dialog_set_fault (QP_DIALOG (self), error != NULL ? error->message : NULL);
  if (start.position == NULL)
    return FALSE;

  priv->pupil = qp_game_get_pupil (priv->game, start.position);
  chosen = qp_game_get_options (priv->game, start.position);
  for (guint i = 0; i < priv->fields->len; i++)
    {
      QpOptionField *field = g_ptr_array_index (priv->fields, i);

      if (qp_options_get (priv->options, qp_option_field_get_option (field)->id) == NULL)
        qp_option_field_show (field, chosen);
    }
  if (QP_GAME_FORM_GET_CLASS (self)->show_options != NULL)
    QP_GAME_FORM_GET_CLASS (self)->show_options (self, priv->options);
  return TRUE;
}

static void
on_field_changed (QpGameForm *self, QpOptionField *field)
{
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (self);
  QpSide pupil = priv->pupil;

  qp_option_field_store (field, priv->options);
  check_options (self);
  if (priv->pupil != pupil && priv->pupil != QP_SIDE_NONE
      && QP_GAME_FORM_GET_CLASS (self)->show_pupil != NULL)
    QP_GAME_FORM_GET_CLASS (self)->show_pupil (self, priv->pupil);
}

/* A value that was the game's own choice last time is left to it again. */
static void
forget_if_automatic (QpGameForm *self, const QpOption *option)
{
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (self);
  g_autoptr (QpOptions) open = qp_options_copy (priv->options);
  g_auto (QpOwnedPosition) start = { priv->game, NULL };
  g_autoptr (QpOptions) chosen = NULL;

  qp_options_set (open, option->id, NULL, NULL);
  start.position = priv->game->rules->create (open, NULL);
  chosen = start.position != NULL ? qp_game_get_options (priv->game, start.position) : NULL;
  if (chosen != NULL
      && g_strcmp0 (qp_options_get (chosen, option->id), qp_options_get (priv->options, option->id))
           == 0)
    qp_options_set (priv->options, option->id, NULL, NULL);
}

static void
add_field (QpGameForm *self, const QpOption *option)
{
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (self);
  QpOptionField *field = qp_option_field_new (priv->game, option);

  if (option->fallback == NULL)
    forget_if_automatic (self, option);
  qp_option_field_show (field, priv->options);
  g_signal_connect_swapped (field, "changed", G_CALLBACK (on_field_changed), self);
  qp_dialog_insert_row (QP_DIALOG (self), FIRST_OPTION_ROW + (int) priv->fields->len,
                        qp_game_translate (priv->game, option->label), GTK_WIDGET (field));
  g_ptr_array_add (priv->fields, field);
}

static void
show_game (QpGameForm *self, const QpGame *game)
{
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (self);
  QpTimeControl control = qp_settings_get_clock (priv->settings, game);

  for (guint i = 0; i < priv->fields->len; i++)
    qp_dialog_remove_row (QP_DIALOG (self), FIRST_OPTION_ROW);
  g_ptr_array_set_size (priv->fields, 0);
  g_clear_pointer (&priv->options, qp_options_free);
  priv->game = game;
  priv->options = qp_settings_get_options (priv->settings, game);

  for (const QpOption *option = game->options->game; option != NULL && option->id != NULL; option++)
    add_field (self, option);
  qp_clock_editor_set (priv->clock, &control);
  QP_GAME_FORM_GET_CLASS (self)->show_game (self, game);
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
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (self);
  g_autoptr (GError) error = NULL;
  QpTimeControl control;

  gtk_window_set_focus (GTK_WINDOW (self), NULL); /* which commits a number being typed */
  control = qp_clock_editor_get (priv->clock);
  if (!check_options (self))
    return;
  if (!QP_GAME_FORM_GET_CLASS (self)->start (self, priv->game, priv->options, &control, &error))
    {
      qp_dialog_set_fault (QP_DIALOG (self), error->message);
      return;
    }

  qp_settings_set_options (priv->settings, priv->game, priv->options);
  qp_settings_set_clock (priv->settings, priv->game, &control);
  gtk_window_destroy (GTK_WINDOW (self));
}

gpointer
qp_game_form_show (GType type, GtkWindow *parent, QpSettings *settings, const QpGame *game)
{
  const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());
  QpGameForm *self = g_object_new (type, "transient-for", parent, NULL);
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (self);
  GtkWidget *button = NULL;

  priv->settings = settings;
  for (int i = 0; games[i] != NULL; i++)
    {
      button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", qp_game_get_name (games[i]), "group",
                             button, NULL);
      g_object_set_data (G_OBJECT (button), "game", (gpointer) games[i]);
      g_signal_connect (button, "toggled", G_CALLBACK (on_game_toggled), self);
      gtk_box_append (priv->switcher, button);
      if (games[i] == (game != NULL ? game : games[0]))
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
    }
  qp_dialog_allow_scrolling (QP_DIALOG (self));
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

QpSettings *
qp_game_form_get_settings (QpGameForm *self)
{
  return ((QpGameFormPrivate *) qp_game_form_get_instance_private (self))->settings;
}

static void
qp_game_form_finalize (GObject *object)
{
  QpGameFormPrivate *priv = qp_game_form_get_instance_private (QP_GAME_FORM (object));

  g_clear_pointer (&priv->options, qp_options_free);
  g_ptr_array_unref (priv->fields);
  G_OBJECT_CLASS (qp_game_form_parent_class)->finalize (object);
}

static void
qp_game_form_class_init (QpGameFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = qp_game_form_finalize;
  g_type_ensure (QP_TYPE_CLOCK_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("game-form"));
  gtk_widget_class_bind_template_child_private (widget_class, QpGameForm, switcher);
  gtk_widget_class_bind_template_child_private (widget_class, QpGameForm, clock);
  gtk_widget_class_bind_template_callback (widget_class, on_accepted);
}

static void
qp_game_form_init (QpGameForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ((QpGameFormPrivate *) qp_game_form_get_instance_private (self))->fields = g_ptr_array_new ();
}
