/* Whether a step of a lesson has the words that its learner will need. */
#pragma once

#include "faults.h"

/* The step starts at the cursor of @record, which this moves. Its moves must be legal. Each text
 * must be in every language that the @title of the lesson is in. */
void check_lesson_texts (QpRecord *record, const char *title, Faults *faults);
