/* A game being played: a record, two seats, clocks and a result. It alone decides whose turn it is,
 * and it checks every move with the rules, whoever made it. It belongs to one main context.
 *
 * Signals: "changed" (QpChange), and "failed" (a sentence) when a player cannot move. */
#pragma once

#include "qp-clock.h"
#include "qp-player.h"
#include "qp-record.h"
#include "qp-score.h"

#define QP_TYPE_MATCH (qp_match_get_type ())
G_DECLARE_FINAL_TYPE (QpMatch, qp_match, QP, MATCH, GObject)

#define QP_LEVEL_HUMAN 0

typedef enum
{
  QP_CHANGE_PROGRESS = 1 << 0, /* of the thinking or a clock; always alone */
  QP_CHANGE_STATE = 1 << 1,    /* anything else */
  QP_CHANGE_RECORD = 1 << 2,   /* there is something new to save */
  QP_CHANGE_MOVED = 1 << 3,    /* a move was played */
  QP_CHANGE_RETRACED = 1 << 4, /* by undo or redo */
  QP_CHANGE_ENDED = 1 << 5,
  QP_CHANGE_HINTED = 1 << 6,
  QP_CHANGE_EDITED = 1 << 7,    /* the tree or the game's information, by an edit or its undoing */
  QP_CHANGE_ANNOTATED = 1 << 8, /* the comment or the markup at the cursor */
  QP_CHANGE_FORESEEN = 1 << 9,  /* the search for a win to show has ended */

} QpChange;

typedef struct
{
  QpPhase phase;
  QpSide turn;
  QpResult result;      /* once it is over */
  const QpScore *count; /* while counting, once the dead are proposed; or the agreed one */
  gboolean thinking;    /* a player is choosing its move */
  gboolean paused;      /* a player or a clock would be going, but waits to be told */
  gboolean hinting;
  double progress;
  int depth;
  QpMove hint;     /* or QP_MOVE_NONE */
  QpSide foreseen; /* whose forced win is being shown, or QP_SIDE_NONE */
} QpStatus;

/* Takes @record, and fills the seats as it says. Nobody moves before qp_match_start(). */
QpMatch *qp_match_new (QpRecord *record);

/* Takes a new @record, and marks it as a game played here. Its root gives any time control. */
QpMatch *qp_match_new_game (QpRecord *record, const int levels[2]);
void qp_match_start (QpMatch *self);

/* Drops all thinking and stops the clock, without a signal, until the next change or
 * qp_match_start(). */
void qp_match_stop (QpMatch *self);

/* Whether the game was played here, so that its main line and result follow the play. In any other
 * record they are left alone. */
gboolean qp_match_is_own_game (QpMatch *self);

QpRecord *qp_match_get_record (QpMatch *self);
const QpStatus *qp_match_get_status (QpMatch *self);
QpScene *qp_match_build_scene (QpMatch *self);

int qp_match_get_level (QpMatch *self, QpSide side);
void qp_match_set_level (QpMatch *self, QpSide side, int level);

/* Whether, by an opening rule, the seats are now the other way round from how they began. */
gboolean qp_match_is_swapped (QpMatch *self);

/* Seats any @player in place of the built-in one. NULL seats a person. Another program's seat is
 * recorded as the top level's, with its name: a record never holds a command. */
QpPlayer *qp_match_get_player (QpMatch *self, QpSide side);
void qp_match_set_player (QpMatch *self, QpSide side, QpPlayer *player);

/* The least time that a player seems to think, so that its move is not missed. */
void qp_match_set_pace (QpMatch *self, guint milliseconds);

/* Whether the clocks decide this game, and run unless it is paused. */
gboolean qp_match_is_timed (QpMatch *self);
const QpTimeControl *qp_match_get_time_control (QpMatch *self);

/* Returns whether there is a clock to show. */
gboolean qp_match_read_clock (QpMatch *self, QpSide side, QpClockFace *face);

/* See qp-match-remote.h. The side that is or was played here, if any, and whether it has accepted
 * the count. */
gboolean qp_match_is_remote (QpMatch *self);
QpSide qp_match_get_own_side (QpMatch *self);
gboolean qp_match_has_agreed (QpMatch *self);

/* Whether a person may move now, and the move of that person. */
gboolean qp_match_check_turn (QpMatch *self, GError **error);
gboolean qp_match_play (QpMatch *self, QpMove move, GError **error);

/* While editing, the computer waits, a recorded result stops nobody, and every new move is an edit.
 */
gboolean qp_match_is_editing (QpMatch *self);
void qp_match_set_editing (QpMatch *self, gboolean editing);

/* Undo and redo take edits and moves in the order they were made. For a move they go to a person's
 * turn, past the computer's reply. */
gboolean qp_match_can_undo (QpMatch *self);
gboolean qp_match_can_redo (QpMatch *self);
void qp_match_undo (QpMatch *self);
void qp_match_redo (QpMatch *self);

/* Looks at another step of the line. The computer waits unless it is the last. */
void qp_match_seek (QpMatch *self, guint index);
void qp_match_set_paused (QpMatch *self, gboolean paused);

/* Looks at any node; at the same depth of the next variation, or with a negative @direction the
 * one before; at the next or last node with a choice of moves; and at the main line's last fork. */
void qp_match_go_to (QpMatch *self, QpNode *node);
void qp_match_switch_variation (QpMatch *self, int direction);
void qp_match_seek_fork (QpMatch *self, int direction);
void qp_match_leave_variation (QpMatch *self);

gboolean qp_match_can_resign (QpMatch *self);
void qp_match_resign (QpMatch *self);
void qp_match_ask_hint (QpMatch *self);

/* Looks for a forced win by either side, and plays it out in the scene with numbers. The record is
 * left alone, and any change ends the show. So does asking again. */
gboolean qp_match_can_show_win (QpMatch *self);
void qp_match_show_win (QpMatch *self);

/* The moves of the win that is being shown, or NULL. */
const GArray *qp_match_get_win (QpMatch *self);

/* The game's warning to a person who is to move, translated, or NULL. @scene may be NULL. */
const char *qp_match_warn (QpMatch *self, const QpOptions *style, QpScene *scene);

/* While counting. */
void qp_match_toggle_dead (QpMatch *self, QpPoint point);
void qp_match_accept_count (QpMatch *self);
void qp_match_resume_play (QpMatch *self);
