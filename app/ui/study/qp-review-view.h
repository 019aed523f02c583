/* A game's review in the side panel: its progress while it is made; then the graph, the accuracy,
 * the grade of the move at the cursor, and the turning points. It hides while there is none. The
 * signal "failed" carries a sentence. */
#pragma once

#include "qp-board-view.h"

#define QP_TYPE_REVIEW_VIEW (qp_review_view_get_type ())
G_DECLARE_FINAL_TYPE (QpReviewView, qp_review_view, QP, REVIEW_VIEW, GtkBox)

GtkWidget *qp_review_view_new (QpMatch *match, QpBoardView *board);

/* @analyst is NULL for the built-in engine. */
void qp_review_view_start (QpReviewView *self, QpPlayer *analyst, gboolean thorough);
void qp_review_view_cancel (QpReviewView *self);
gboolean qp_review_view_is_running (QpReviewView *self);
GtkWidget *qp_review_view_get_graph (QpReviewView *self);
