/* A small, still picture of a game's sample position, from the painter that draws the real board.
 */
#pragma once

#include "qp-settings.h"

#include <gtk/gtk.h>

#define QP_TYPE_MINIATURE (qp_miniature_get_type ())
G_DECLARE_FINAL_TYPE (QpMiniature, qp_miniature, QP, MINIATURE, GtkWidget)

GtkWidget *qp_miniature_new (const QpGame *game, QpSettings *settings);
