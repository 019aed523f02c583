/* The form that finds a game on the LAN. It stays until the host has let the player in. */
#pragma once

#include "qp-window.h"

void qp_join_form_show (QpWindow *window, QpSettings *settings);
