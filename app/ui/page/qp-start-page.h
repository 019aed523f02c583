/* The first page: a card for each game, then unsaved games to continue, then recent files. */
#pragma once

#include "qp-settings.h"

#include <gtk/gtk.h>

#define QP_TYPE_START_PAGE (qp_start_page_get_type ())
G_DECLARE_FINAL_TYPE (QpStartPage, qp_start_page, QP, START_PAGE, GtkBox)

GtkWidget *qp_start_page_new (QpSettings *settings);

/* For a first frame: only the boards, about where the page has them. */
GtkWidget *qp_start_page_new_boards (QpSettings *settings);
