/* The New Game form: who plays each side. The signal "started" carries the new QpMatch. */
#pragma once

#include "qp-game-form.h"
#include "qp-progress.h"

#define QP_TYPE_NEW_GAME_FORM (qp_new_game_form_get_type ())
G_DECLARE_FINAL_TYPE (QpNewGameForm, qp_new_game_form, QP, NEW_GAME_FORM, QpGameForm)

/* As qp_game_form_show(). */
QpNewGameForm *qp_new_game_form_show (GtkWindow *parent, QpSettings *settings, QpProgress *progress,
                                      const QpGame *game);
