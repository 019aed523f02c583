/* Holds the lines of a problem against its goal, by the plugin's `prove` or by the engine. Searches
 * are limited by nodes, so a proof repeats exactly. */
#pragma once

#include "faults.h"

/* Whether the root sets a goal in QS[], or a task in QP[], which is then to win by force. */
gboolean has_goal (const QpRecord *record);

/* Whether the cursor of @record follows a move of the one who has the turn at step @start. */
gboolean is_solvers_move (const QpRecord *record, guint start);

/* The problem starts at the cursor, which these move. Its moves must be legal. Right lines must
 * reach the goal, and wrong ones must miss it. A puzzle's right lines must also end just when their
 * point is made, and some first move must fail. */
void prove_lesson_step (QpRecord *record, Faults *faults);
void prove_puzzle (QpRecord *record, Faults *faults);
