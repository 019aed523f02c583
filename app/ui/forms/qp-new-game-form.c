#include "qp-new-game-form.h"

#include "qp-match.h"
#include "qp-seat-editor.h"

#include <glib/gi18n.h>

struct _QpNewGameForm
{
  QpGameForm parent;
  QpProgress *progress; /* NULL until the form is shown */
  const QpGame *game;
  QpOptions *options;  /* the last that were sound, or NULL */
  gboolean is_seating; /* the form itself is changing the seats */

  GtkLabel *first_name;
  GtkLabel *second_name;
  QpSeatEditor *first;
  QpSeatEditor *second;
  GtkCheckButton *following;
  GtkLabel *forecast;
  GtkCheckButton *never_resign;
};

G_DEFINE_FINAL_TYPE (QpNewGameForm, qp_new_game_form, QP_TYPE_GAME_FORM)

static QpSeatEditor *
get_seat (QpNewGameForm *self, QpSide side)
{
  return side == QP_SIDE_FIRST ? self->first : self->second;
}

static void
seat (QpNewGameForm *self, QpSide side, int level)
{
  self->is_seating = TRUE;
  qp_seat_editor_set_level (get_seat (self, side), level);
  self->is_seating = FALSE;
}

/* The side of a person who plays the computer, or QP_SIDE_NONE. */
static QpSide
find_person (QpNewGameForm *self)
{
  gboolean first = qp_seat_editor_get_level (self->first) == QP_LEVEL_HUMAN;

  if (first == (qp_seat_editor_get_level (self->second) == QP_LEVEL_HUMAN))
    return QP_SIDE_NONE;
  return first ? QP_SIDE_FIRST : QP_SIDE_SECOND;
}

static gboolean
can_follow (QpNewGameForm *self)
{
  return find_person (self) != QP_SIDE_NONE && qp_opponent_can_follow (self->game, self->options);
}

static int
get_strength (QpNewGameForm *self)
{
  return qp_settings_get_strength (qp_game_form_get_settings (QP_GAME_FORM (self)), self->game);
}

static gboolean
is_following (QpNewGameForm *self)
{
  return gtk_check_button_get_active (self->following) && can_follow (self);
}

/* The side that the opponent's odds give the person, or QP_SIDE_NONE. */
static QpSide
find_given_side (QpNewGameForm *self)
{
  return is_following (self)
           ? qp_strength_find_side (get_strength (self), self->game, self->options)
           : QP_SIDE_NONE;
}

static char *
make_forecast (QpNewGameForm *self)
{
  QpOpponent opponent =
    qp_standing_get_opponent (qp_progress_get_standing (self->progress, self->game));
  g_autoptr (QpOptions) odds = qp_options_copy (self->options);
  int strength =
    qp_strength_set_handicap (opponent.strength = get_strength (self), self->game, odds);
  g_autofree char *now = qp_strength_describe (strength, self->game, self->options);
  g_autofree char *up = qp_strength_describe (
    qp_opponent_follow (opponent, strength, QP_WON).strength, self->game, self->options);
  g_autofree char *down = qp_strength_describe (
    qp_opponent_follow (opponent, strength, QP_LOST).strength, self->game, self->options);

  return g_strdup_printf (_ ("This game: %s\nAfter a win: %s\nAfter a loss: %s"), now, up, down);
}

static void
update_following (QpNewGameForm *self)
{
  g_autofree char *forecast = NULL;

  if (self->is_seating || self->options == NULL || self->progress == NULL)
    return;

  if (is_following (self))
    {
      QpSide person = find_given_side (self);

      person = person != QP_SIDE_NONE ? person : find_person (self);
      seat (self, person, QP_LEVEL_HUMAN);
      seat (self, qp_side_other (person), qp_strength_get_level (get_strength (self)));
      forecast = make_forecast (self);
    }
  else if (find_person (self) != QP_SIDE_NONE && gtk_check_button_get_active (self->following))
    forecast = g_strdup (_ ("Not in a game with odds or a position of your own choosing."));

  gtk_widget_set_sensitive (GTK_WIDGET (self->following), can_follow (self));
  gtk_label_set_text (self->forecast, forecast != NULL ? forecast : "");
  gtk_widget_set_visible (GTK_WIDGET (self->forecast), forecast != NULL);
}

/* Whoever chooses a level wants that one. */
static void
on_slid (QpNewGameForm *self)
{
  if (!self->is_seating && self->options != NULL && can_follow (self))
    gtk_check_button_set_active (self->following, FALSE);
}

static void
show_options (QpGameForm *form, const QpOptions *options)
{
  QpNewGameForm *self = QP_NEW_GAME_FORM (form);

  g_clear_pointer (&self->options, qp_options_free);
  self->options = qp_options_copy (options);
  update_following (self);
}

static void
show_game (QpGameForm *form, const QpGame *game)
{
  QpNewGameForm *self = QP_NEW_GAME_FORM (form);
  int levels[2];

  self->game = game;
  g_clear_pointer (&self->options, qp_options_free);
  qp_settings_get_levels (qp_game_form_get_settings (form), game, levels);
  gtk_label_set_text (self->first_name, qp_game_get_side_name (game, QP_SIDE_FIRST));
  gtk_label_set_text (self->second_name, qp_game_get_side_name (game, QP_SIDE_SECOND));
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      qp_seat_editor_set_game (get_seat (self, side), game);
      seat (self, side, levels[side]);
    }
  gtk_check_button_set_active (self->following,
                               qp_settings_get_following (qp_game_form_get_settings (form), game));

  /* Only in a game that is counted is there anything to learn from playing a lost one out. */
  gtk_widget_set_visible (GTK_WIDGET (self->never_resign), game->scoring != NULL);
  gtk_check_button_set_active (
    self->never_resign, qp_settings_get_flag (qp_game_form_get_settings (form), "never-resign"));
}

/* Against the computer it is usually the person who gets the odds. */
static void
show_pupil (QpGameForm *form, QpSide pupil)
{
  QpNewGameForm *self = QP_NEW_GAME_FORM (form);

  if (find_person (self) != qp_side_other (pupil))
    return;

  seat (self, qp_side_other (pupil), qp_seat_editor_get_level (get_seat (self, pupil)));
  seat (self, pupil, QP_LEVEL_HUMAN);
}

static gboolean
start (QpGameForm *form, const QpGame *game, const QpOptions *options, const QpTimeControl *control,
       GError **error)
{
  QpNewGameForm *self = QP_NEW_GAME_FORM (form);
  QpSettings *settings = qp_game_form_get_settings (form);
  gboolean following = gtk_check_button_get_active (self->following);
  int levels[] = { qp_seat_editor_get_level (self->first),
                   qp_seat_editor_get_level (self->second) };
  g_autoptr (QpMatch) match = qp_match_new_against (
    game, options, control, levels, following ? &(int){ get_strength (self) } : NULL, error);

  if (match == NULL)
    return FALSE;

  /* The seats that odds have settled are not for the even games to come. */
  qp_settings_set_levels (settings, game,
                          find_given_side (self) == QP_SIDE_NONE
                            ? levels
                            : (int[]){ QP_LEVEL_HUMAN, MAX (levels[0], levels[1]) });
  qp_settings_set_following (settings, game, following);
  g_object_set (settings, "never-resign", gtk_check_button_get_active (self->never_resign), NULL);
  g_signal_emit_by_name (self, "started", match);
  return TRUE;
}

QpNewGameForm *
qp_new_game_form_show (GtkWindow *parent, QpSettings *settings, QpProgress *progress,
                       const QpGame *game)
{
  QpNewGameForm *self = qp_game_form_show (QP_TYPE_NEW_GAME_FORM, parent, settings, game);

  self->progress = progress;
  g_signal_connect_object (progress, "changed", G_CALLBACK (update_following), self,
                           G_CONNECT_SWAPPED);
  qp_progress_load (progress);
  update_following (self);
  return self;
}

static void
qp_new_game_form_dispose (GObject *object)
{
  g_clear_pointer (&QP_NEW_GAME_FORM (object)->options, qp_options_free);
  G_OBJECT_CLASS (qp_new_game_form_parent_class)->dispose (object);
}

static void
qp_new_game_form_class_init (QpNewGameFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_new_game_form_dispose;
  QP_GAME_FORM_CLASS (klass)->show_game = show_game;
  QP_GAME_FORM_CLASS (klass)->show_options = show_options;
  QP_GAME_FORM_CLASS (klass)->show_pupil = show_pupil;
  QP_GAME_FORM_CLASS (klass)->start = start;
  g_signal_new ("started", QP_TYPE_NEW_GAME_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, QP_TYPE_MATCH);
  g_type_ensure (QP_TYPE_SEAT_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("new-game-form"));
  gtk_widget_class_bind_template_child (widget_class, QpNewGameForm, first_name);
  gtk_widget_class_bind_template_child (widget_class, QpNewGameForm, second_name);
  gtk_widget_class_bind_template_child (widget_class, QpNewGameForm, first);
  gtk_widget_class_bind_template_child (widget_class, QpNewGameForm, second);
  gtk_widget_class_bind_template_child (widget_class, QpNewGameForm, following);
  gtk_widget_class_bind_template_child (widget_class, QpNewGameForm, forecast);
  gtk_widget_class_bind_template_child (widget_class, QpNewGameForm, never_resign);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, update_following);
}

static void
qp_new_game_form_init (QpNewGameForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
