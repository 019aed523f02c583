/* What an opening rule asks of the player to move, with a button for each declaration. */
#pragma once

#include "qp-match.h"

#include <gtk/gtk.h>

/* For the match as it stands, or NULL if nothing is asked. */
GtkWidget *qp_prompt_bar_new (QpMatch *match);
