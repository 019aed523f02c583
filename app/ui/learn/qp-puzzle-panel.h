/* The words and the buttons beside a puzzle's board. Its buttons activate the actions of
 * qp-puzzle-view.h. */
#pragma once

#include "qp-series.h"

#include <gtk/gtk.h>

#define QP_TYPE_PUZZLE_PANEL (qp_puzzle_panel_get_type ())
G_DECLARE_FINAL_TYPE (QpPuzzlePanel, qp_puzzle_panel, QP, PUZZLE_PANEL, GtkBox)

/* @puzzle is NULL for one that cannot be opened. */
void qp_puzzle_panel_show (QpPuzzlePanel *self, const QpCaptions *captions, QpPuzzle *puzzle,
                           gboolean offers_pass);

/* Each may be NULL. A @tone is a CSS class. */
void qp_puzzle_panel_tell (QpPuzzlePanel *self, const char *verdict, const char *note,
                           const char *tone);

/* That of the sentence that tells of @state, or NULL. */
const char *qp_puzzle_get_tone (const QpPuzzleState *state);
