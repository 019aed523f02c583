/* A game's rules, in a window that can stay open beside the board. */
#pragma once

#include "qp-settings.h"

#include <gtk/gtk.h>

/* @game has a guide. */
void qp_rules_page_show (GtkWindow *parent, const QpGame *game, QpSettings *settings);
