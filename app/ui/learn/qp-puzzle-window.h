/* Puzzles in a window of their own, so that the game stays as it is. Its commands are the actions
 * hint, restart, previous, next, pick (a number, from 1), play (a move) and pass, under "win.". */
#pragma once

#include "qp-board-view.h"
#include "qp-puzzle.h"
#include "qp-sounds.h"

#define QP_TYPE_PUZZLE_WINDOW (qp_puzzle_window_get_type ())
G_DECLARE_FINAL_TYPE (QpPuzzleWindow, qp_puzzle_window, QP, PUZZLE_WINDOW, GtkApplicationWindow)

/* It shows either sets or lines, each in place of the last. */
QpPuzzleWindow *qp_puzzle_window_new (GtkApplication *application, QpSettings *settings,
                                      QpSounds *sounds);

/* Each game of @collection is a problem. It starts at the first that is not solved. */
void qp_puzzle_window_show_set (QpPuzzleWindow *self, QpCollection *collection, const char *title);

/* To be guessed from step @index of @record, whose line it copies. */
void qp_puzzle_window_show_line (QpPuzzleWindow *self, const QpRecord *record, guint index);

/* NULL if the present problem cannot be opened. */
QpPuzzle *qp_puzzle_window_get_puzzle (QpPuzzleWindow *self);
QpBoardView *qp_puzzle_window_get_board (QpPuzzleWindow *self);

/* The CSS class of the sentence that tells of @state, or NULL. */
const char *qp_puzzle_get_tone (const QpPuzzleState *state);
