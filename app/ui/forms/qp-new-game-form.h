/* The New Game form, built from each game's options. */
#pragma once

#include "qp-window.h"

/* Opens on @game, or on the first game if that is NULL. */
void qp_new_game_form_show (QpWindow *window, QpSettings *settings, const QpGame *game);
