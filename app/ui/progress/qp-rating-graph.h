/* A rating over time. Each rated attempt takes the same width, so that idle weeks take none. */
#pragma once

#include "qp-standing.h"

#include <gtk/gtk.h>

#define QP_TYPE_RATING_GRAPH (qp_rating_graph_get_type ())
G_DECLARE_FINAL_TYPE (QpRatingGraph, qp_rating_graph, QP, RATING_GRAPH, GtkWidget)

/* Copies the QpRatedAttempts. */
void qp_rating_graph_set_attempts (QpRatingGraph *self, const GArray *attempts);
