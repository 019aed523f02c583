/* The form for a game's information: its event, players, result and so on. */
#pragma once

#include "qp-match.h"

#include <gtk/gtk.h>

void qp_info_form_show (GtkWindow *window, QpMatch *match);
