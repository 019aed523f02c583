/* Problems as records hold them: which lines their authors call right, and what sets one apart. */
#pragma once

#include "qp-record.h"

/* The game's own puzzles, or NULL if it has none. It blocks, briefly. */
QpCollection *qp_problem_load_set (const QpGame *game);

/* The same for the same set-up, in any file. */
char *qp_problem_get_id (const QpNode *root);

/* The task of QP[], translated, or NULL; and the grade of QN[], from 1 to 5, or 0. */
const char *qp_problem_get_task (const QpGame *game, const QpNode *root);
int qp_problem_get_grade (const QpNode *root);

/* Whether a line through @node is right. Where none from @start is marked, those without WV[]
 * are; and where there is none of that either, the first. */
gboolean qp_problem_is_right (const QpNode *start, const QpNode *node);

/* The first child of @node that is right, or NULL. */
QpNode *qp_problem_find_right (const QpNode *start, const QpNode *node);
