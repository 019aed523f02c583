/* The document: a tree of SGF nodes, one line through it, and a cursor on that line.
 * Moving the cursor destroys nothing, and properties that Qipan does not know are kept. */
#pragma once

#include "qp-games.h"
#include "qp-node.h"

typedef struct QpRecord QpRecord;

/* One node of the line. The first is the root. */
typedef struct
{
  QpNode *node;
  QpMove move; /* or QP_MOVE_NONE */
  QpSide side;
  guint number; /* how many moves have been played once it is reached */
} QpStep;

/* A new game from @start. */
QpRecord *qp_record_new (const QpGame *game, const QpPosition *start);
QpRecord *qp_record_new_from_options (const QpGame *game, const QpOptions *options, GError **error);

/* The game at @index among @roots, with the cursor at the end of the main line. The record shares
 * @roots, and saves them all, and adds to @warnings. */
QpRecord *qp_record_new_from_trees (const QpGame *game, GPtrArray *roots, guint index,
                                    GPtrArray *warnings, GError **error);
void qp_record_free (QpRecord *self);

const QpGame *qp_record_get_game (const QpRecord *self);
QpProps *qp_record_get_root (const QpRecord *self);
guint qp_record_get_n_games (const QpRecord *self);

/* Sentences on whatever was wrong with the file. */
const GPtrArray *qp_record_get_warnings (const QpRecord *self);

/* The line stops short of a move that cannot be made; the rest stays in the tree. */
guint qp_record_get_length (const QpRecord *self);
const QpStep *qp_record_get_step (const QpRecord *self, guint index);

guint qp_record_get_cursor (const QpRecord *self);
const QpStep *qp_record_get_current (const QpRecord *self);
const QpPosition *qp_record_get_position (const QpRecord *self);
gboolean qp_record_is_at_end (const QpRecord *self);
gboolean qp_record_is_at_main_end (const QpRecord *self);
void qp_record_seek (QpRecord *self, guint index);

/* The last step at which @number moves have been played, or the last of all. */
guint qp_record_find_number (const QpRecord *self, guint number);

/* The position once step @index is done; and the one in which its move is made. */
QpHeld qp_record_get_position_after (const QpRecord *self, guint index);
QpHeld qp_record_get_position_before (const QpRecord *self, guint index);
QpScene *qp_record_build_scene (const QpRecord *self, guint index);
char *qp_record_label_move (const QpRecord *self, guint index, const QpOptions *style);

/* Plays at the cursor. A move that is new there starts a variation. */
gboolean qp_record_play (QpRecord *self, QpMove move, GError **error);

/* Makes the way to the cursor the main line. */
void qp_record_promote (QpRecord *self);

/* Makes the main line stop at the cursor, in an empty node. What followed becomes a variation. */
void qp_record_end_here (QpRecord *self);

/* PB[] or PW[], or NULL. */
const char *qp_record_get_player (const QpRecord *self, QpSide side);

/* Forgets the other games of a collection. */
void qp_record_isolate (QpRecord *self);

/* Goes to the node that QC[] marks, if there is one, and removes the mark. */
void qp_record_restore_cursor (QpRecord *self);

/* With @keep_cursor, a cursor short of the main line's end is written too, as QC[] on its node. */
GBytes *qp_record_to_sgf (QpRecord *self, gboolean keep_cursor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpRecord, qp_record_free)
