/* A small, still picture of a position, from the painter that draws the real board. */
#pragma once

#include "qp-settings.h"

#include <gtk/gtk.h>

#define QP_TYPE_MINIATURE (qp_miniature_get_type ())
G_DECLARE_FINAL_TYPE (QpMiniature, qp_miniature, QP, MINIATURE, GtkWidget)

/* The game's sample position. It shrinks where there is little room. */
GtkWidget *qp_miniature_new (const QpGame *game, QpSettings *settings);

/* Starts painting that, before there is a widget. */
void qp_miniature_paint_ahead (const QpGame *game, QpSettings *settings);

/* Takes @scene, and shows it with its marks in a square of @size. */
GtkWidget *qp_miniature_new_diagram (const QpGame *game, QpSettings *settings, QpScene *scene,
                                     int size);
