/* Setting a position up by hand: the pieces to choose from, and the position so far, which it keeps
 * on the board. Its last buttons are the window's actions. */
#pragma once

#include "qp-board-view.h"

#define QP_TYPE_SETUP_BAR (qp_setup_bar_get_type ())
G_DECLARE_FINAL_TYPE (QpSetupBar, qp_setup_bar, QP, SETUP_BAR, GtkBox)

/* Starts from the position of @match, whose game has a setup part. */
QpSetupBar *qp_setup_bar_new (QpMatch *match, QpBoardView *board);

/* A click puts the chosen piece on a point, or takes that same piece off; a drag moves a piece;
 * and with no @to, the piece on @from goes. */
void qp_setup_bar_stroke (QpSetupBar *self, QpPoint from, QpPoint to);

QpScene *qp_setup_bar_build_scene (QpSetupBar *self);
QpSide qp_setup_bar_get_turn (QpSetupBar *self);
