/* A series on a board, with its panel beside that or, in a narrow window, under it.
 *
 * Signals: "ended" when the series has no more; and "analysis-wanted" (a QpRecord, which the one
 * handler takes). */
#pragma once

#include "qp-board-view.h"
#include "qp-series.h"
#include "qp-sounds.h"

#define QP_TYPE_PUZZLE_VIEW (qp_puzzle_view_get_type ())
G_DECLARE_FINAL_TYPE (QpPuzzleView, qp_puzzle_view, QP, PUZZLE_VIEW, GtkWidget)

/* Adds to the @actions of its window: play (a move), pass, hint, solution, restart, analyse, back,
 * forward, previous, next, pick (a number, from 1), and continue, which takes a wrong move back or
 * goes on from what is over. */
GtkWidget *qp_puzzle_view_new (GActionMap *actions, QpSettings *settings, QpSounds *sounds);

/* Takes @series, which may be NULL. */
void qp_puzzle_view_set_series (QpPuzzleView *self, QpSeries *series);

/* NULL if there is none that can be opened. */
QpPuzzle *qp_puzzle_view_get_puzzle (QpPuzzleView *self);
