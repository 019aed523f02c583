/* Problems as records hold them: which lines their authors call right, and what sets one apart. */
#pragma once

#include "qp-record.h"

/* The game's own puzzles, or NULL if it has none. It blocks, briefly. */
QpCollection *qp_problem_load_set (const QpGame *game);

/* The same for any SGF text of the game's, from a slot that may be NULL. */
QpCollection *qp_problem_load_text (const QpGame *game, const char *(*get_text) (gsize *size));

/* The problem at @index of @set, with the cursor before its first move or declaration. */
QpRecord *qp_problem_open (QpCollection *set, guint index, GError **error);

/* Fails, naming the move, unless every line from the cursor of @record can be played, each move in
 * its turn, and one is right. It moves the cursor. */
gboolean qp_problem_check (QpRecord *record, GError **error);

/* Makes each tree of @set, which no record may be showing, one problem with a move in each node of
 * its answer. Problems that are kept as variations of one root become trees of their own. */
void qp_problem_tidy_set (QpCollection *set);

/* The same for the same set-up, in any file. */
char *qp_problem_get_id (const QpNode *root);

/* The task of QP[], translated, or NULL. */
const char *qp_problem_get_task (const QpGame *game, const QpNode *root);

/* The id of what it teaches: QTH[], or else QP[], or NULL. The name of one is translated, or NULL.
 */
const char *qp_problem_get_subject (const QpNode *root);
const char *qp_problem_name_subject (const QpGame *game, const char *subject);

/* The rating of QRT[], and the grade of QN[] in stars from 1 to 5. A rating decides both, and a
 * grade alone stands for the middle of its ratings. With neither, both are 0. */
int qp_problem_get_rating (const QpNode *root);
int qp_problem_get_grade (const QpNode *root);

/* Whether @node makes a move or a declaration. */
gboolean qp_problem_is_play (const QpNode *node);

/* Whether the author has marked any line from @start, so that the others are known to fail. */
gboolean qp_problem_is_marked (const QpNode *start);

/* Whether a line through @node is right. Where none from @start is marked so, those that are
 * not marked wrong are; and where there is none of that either, the first. */
gboolean qp_problem_is_right (const QpNode *start, const QpNode *node);

/* The first child of @node that is right, or NULL. */
QpNode *qp_problem_find_right (const QpNode *start, const QpNode *node);

/* The side whose turn the comments up to @start say that it is, or QP_SIDE_NONE. */
QpSide qp_problem_read_turn (const QpGame *game, const QpNode *start);

/* Sets @marked, by point, to the pieces that are marked as at stake at the cursor of @record.
 * Returns the property that marks them, or NULL if there are none. */
const char *qp_problem_read_marks (const QpRecord *record, guint8 *marked);
