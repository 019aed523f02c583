/* Both clocks of a record. The record holds what each side had after each move, so undo, redo and
 * reopening need no state of their own. Only the present turn is timed here. */
#pragma once

#include "qp-clock.h"
#include "qp-record.h"

typedef struct QpGameClock QpGameClock;

/* The root of @record gives the time control. It must outlive the clock. */
QpGameClock *qp_game_clock_new (QpRecord *record);
void qp_game_clock_free (QpGameClock *self);
const QpTimeControl *qp_game_clock_get_control (const QpGameClock *self);

/* Times the turn at the cursor, on from where it was stopped, and calls @on_flag if it runs out. */
void qp_game_clock_start (QpGameClock *self, GSourceFunc on_flag, gpointer user_data);
void qp_game_clock_stop (QpGameClock *self);

/* Gives back what the present turn has taken. */
void qp_game_clock_reset (QpGameClock *self);

/* Shows a referee's @watch on the @turn at the end of the line, wherever the cursor is. Nothing
 * stops it before unfollowing. */
void qp_game_clock_follow (QpGameClock *self, QpStopwatch watch, QpSide turn);
void qp_game_clock_unfollow (QpGameClock *self);

/* What the side to move would have after moving now. Returns FALSE if its time is up. */
gboolean qp_game_clock_charge (const QpGameClock *self, QpClock *after);

/* Records the @clock of the player who made step @index as @mover, and who then has the other side
 * if it @swaps. Returns whether that is news. */
gboolean qp_game_clock_write (QpGameClock *self, guint index, QpSide mover, QpClock clock,
                              gboolean swaps);

/* The most that the side to move should think, in milliseconds, or 0 with no time control. */
int qp_game_clock_get_budget (const QpGameClock *self);

/* Whether the moves of @side come with their times. */
gboolean qp_game_clock_is_recorded (const QpGameClock *self, QpSide side);
QpClockFace qp_game_clock_read (const QpGameClock *self, QpSide side, gboolean lost_on_time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpGameClock, qp_game_clock_free)
