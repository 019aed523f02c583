/* The form that hosts a game on the LAN. */
#pragma once

#include "qp-window.h"

/* Opens on @game, or on the first game if that is NULL. */
void qp_host_form_show (QpWindow *window, QpSettings *settings, const QpGame *game);
