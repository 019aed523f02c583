/* A form that chooses a game, its options and its clock. A subclass adds its own rows below. */
#pragma once

#include "qp-dialog.h"
#include "qp-settings.h"

#define QP_TYPE_GAME_FORM (qp_game_form_get_type ())
G_DECLARE_DERIVABLE_TYPE (QpGameForm, qp_game_form, QP, GAME_FORM, QpDialog)

struct _QpGameFormClass
{
  QpDialogClass parent_class;

  /* Called for each game that is chosen. */
  void (*show_game) (QpGameForm *self, const QpGame *game);

  /* Optional. The game's options are now these, which are sound. */
  void (*show_options) (QpGameForm *self, const QpOptions *options);

  /* Optional. The player has chosen odds, which @pupil is to get. */
  void (*show_pupil) (QpGameForm *self, QpSide pupil);
  gboolean (*start) (QpGameForm *self, const QpGame *game, const QpOptions *options,
                     const QpTimeControl *control, GError **error);
};

/* Shows a form of @type on @game, or on the first game if that is NULL. There must be one. */
gpointer qp_game_form_show (GType type, GtkWindow *parent, QpSettings *settings,
                            const QpGame *game);
QpSettings *qp_game_form_get_settings (QpGameForm *self);
