/* Changes to the record of a match, at its cursor. qp_match_undo() undoes each. */
#pragma once

#include "qp-markup.h"
#include "qp-match.h"

/* Typing into one comment is one edit. An empty @text removes it. */
void qp_edit_set_comment (QpMatch *match, const char *text);

/* Sets the root's properties from pairs of a name and a value that end with NULL. An empty value
 * removes the property. */
void qp_edit_set_info (QpMatch *match, const char *const *pairs);

/* Each puts a mark there, or takes it away if it is there already. A point has one shape or label.
 */
void qp_edit_toggle_mark (QpMatch *match, QpMarkKind kind, QpPoint point, QpPoint end);
void qp_edit_toggle_label (QpMatch *match, QpPoint point, const char *text);
void qp_edit_clear_marks (QpMatch *match);

/* For whoever has written remarks all over the record itself, as a review does. */
void qp_edit_note_annotated (QpMatch *match);

/* Makes the way to the cursor the main line. */
gboolean qp_edit_can_promote (QpMatch *match);
void qp_edit_promote (QpMatch *match);

/* Removes the cursor's node and all that follows it. At the root it does nothing. */
void qp_edit_delete (QpMatch *match);

/* Moves all that follows the root of @branch to after the cursor, which leaves @branch good only
 * for freeing. Its first move must be one that can be played there. */
gboolean qp_edit_paste (QpMatch *match, QpRecord *branch, GError **error);

/* Sets up the pieces of @scene: in the root if nothing follows that, or else in a new node. */
gboolean qp_edit_set_up (QpMatch *match, const QpScene *scene, QpSide turn, GError **error);

/* A new game from those pieces, with the options of the match's. */
QpRecord *qp_edit_start_from (QpMatch *match, const QpScene *scene, QpSide turn, GError **error);

/* The cursor's node and all that follows it, as an SGF game that opens by itself: its root sets up
 * the position before that node. */
char *qp_edit_copy_branch (QpMatch *match);
