/* The edits to one game's tree, so that each can be undone and redone. An edit is a run of changes,
 * and each change is its own inverse. */
#pragma once

#include "qp-node-private.h"

typedef struct QpEditHistory QpEditHistory;

QpEditHistory *qp_edit_history_new (void);
void qp_edit_history_free (QpEditHistory *self);

/* Starts an edit at @cursor. It becomes part of the last edit if
 * both have the same @kind, which may be NULL for none, and the last one ended at @cursor. */
void qp_edit_history_begin (QpEditHistory *self, QpNode *cursor, const char *kind);

/* Keeps the next edit apart from the last, whatever its kind. */
void qp_edit_history_seal (QpEditHistory *self);

/* Returns whether the edit has changed anything. If so, what could be redone is forgotten. */
gboolean qp_edit_history_end (QpEditHistory *self, QpNode *cursor);

/* The changes. The first takes @values; a NULL @value or @parent removes; and the last is for a
 * node that is already in its place. */
void qp_edit_history_trade (QpEditHistory *self, QpNode *node, const char *id, QpProps *values);
void qp_edit_history_set (QpEditHistory *self, QpNode *node, const char *id, const char *value);
void qp_edit_history_move (QpEditHistory *self, QpNode *node, QpNode *parent, guint place);
void qp_edit_history_note_added (QpEditHistory *self, QpNode *node);

/* Moves of a game in progress are not edits: they are taken back, and stay in the tree. Counting
 * them keeps the two in order. A new one also forgets what could be redone. */
void qp_edit_history_note_moves (QpEditHistory *self, int count, gboolean is_new);

void qp_edit_history_forget_moves (QpEditHistory *self);

/* Whether an edit is next, rather than such a move. */
gboolean qp_edit_history_can_undo (const QpEditHistory *self);
gboolean qp_edit_history_can_redo (const QpEditHistory *self);

/* Each returns the node to go to. */
QpNode *qp_edit_history_undo (QpEditHistory *self);
QpNode *qp_edit_history_redo (QpEditHistory *self);
