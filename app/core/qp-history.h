/* The edits to one game's tree, so that each can be undone and redone. An edit is a run of changes,
 * and each change is its own inverse. */
#pragma once

#include "qp-node-private.h"

typedef struct QpHistory QpHistory;

QpHistory *qp_history_new (void);
void qp_history_free (QpHistory *self);

/* Starts an edit at @cursor. It becomes part of the last edit if
 * both have the same @kind, which may be NULL for none, and the last one ended at @cursor. */
void qp_history_begin (QpHistory *self, QpNode *cursor, const char *kind);

/* Keeps the next edit apart from the last, whatever its kind. */
void qp_history_seal (QpHistory *self);

/* Returns whether the edit has changed anything. If so, what could be redone is forgotten. */
gboolean qp_history_end (QpHistory *self, QpNode *cursor);

/* The changes. The first takes @values; a NULL @value or @parent removes; and the last is for a
 * node that is already in its place. */
void qp_history_trade (QpHistory *self, QpNode *node, const char *id, QpProps *values);
void qp_history_set (QpHistory *self, QpNode *node, const char *id, const char *value);
void qp_history_move (QpHistory *self, QpNode *node, QpNode *parent, guint place);
void qp_history_note_added (QpHistory *self, QpNode *node);

/* Moves of a game in progress are not edits: they are taken back, and stay in the tree. Counting
 * them keeps the two in order. A new one also forgets what could be redone. */
void qp_history_note_moves (QpHistory *self, int count, gboolean is_new);

void qp_history_forget_moves (QpHistory *self);

/* Whether an edit is next, rather than such a move. */
gboolean qp_history_can_undo (const QpHistory *self);
gboolean qp_history_can_redo (const QpHistory *self);

/* Each returns the node to go to. */
QpNode *qp_history_undo (QpHistory *self);
QpNode *qp_history_redo (QpHistory *self);
