/* Shared by the parts of a match: play, going back and forth, editing, clocks, endings, and
 * following a referee. */
#pragma once

#include "qp-match-remote.h"

/* The last ruling. All but `side` means nothing unless it is `on`. */
typedef struct
{
  gboolean on;
  QpSide side;
  QpSide turn;
  gboolean open;
  QpPhase phase;
  gboolean agreed;
  QpScore *count;
} QpRemote;

struct _QpMatch
{
  GObject parent;
  QpRecord *record;
  const QpGame *game;
  QpEditHistory *history; /* which the record's collection keeps */
  QpStatus status;
  QpScore *count;

  QpPlayer *players[2];
  int levels[2];
  QpPlayer *adviser;
  gboolean paused;
  gboolean held; /* paused until a person says otherwise, wherever the cursor goes */
  gboolean editing;
  const QpNode *resumed; /* where the players chose to play on rather than count */

  /* Covers all work on the present position. Whatever was cancelled never reaches the match, so
   * callbacks look at their result before they look at it. */
  GCancellable *work;
  guint pace_ms;
  guint pace_source;
  QpMove waiting_move; /* found before the pace allows it */

  GArray *win; /* of QpMove, while it is shown */
  guint n_shown;
  guint show_source;

  QpTimeControl control;
  QpStopwatch watch;
  const QpNode *timed_node; /* where the turn that it times began */
  guint flag_source;
  QpRemote remote;
};

static inline QpProps *
get_root (QpMatch *self)
{
  return qp_record_get_root (self->record);
}

static inline QpNode *
get_node (QpMatch *self)
{
  return qp_record_get_current (self->record)->node;
}

static inline gboolean
has_people (QpMatch *self)
{
  return self->players[0] == NULL || self->players[1] == NULL;
}

/* A game played here that has no result yet: new moves and seats go into its main line. */
static inline gboolean
is_in_progress (QpMatch *self)
{
  return qp_match_is_own_game (self) && !self->editing
         && qp_props_get (get_root (self), "RE") == NULL;
}

void qp_match_notify (QpMatch *self, QpChange change);

/* Drops the work on the last position, starts whatever the present one needs, and tells. */
void qp_match_settle (QpMatch *self, QpChange change);

/* The same once the cursor has been led elsewhere. The computer waits unless that is the end. */
void qp_match_arrive (QpMatch *self, QpChange change);

/* qp-match-advice.c. The scene is NULL unless a win is being shown. */
void qp_match_end_show (QpMatch *self);
QpScene *qp_match_build_win_scene (QpMatch *self);

/* Lets the status follow the thinking of @player, who takes the @chair. */
void qp_match_seat (QpMatch *self, QpPlayer **chair, QpPlayer *player);
void qp_match_swap_players (QpMatch *self);

/* qp-match-end.c. The first returns whether the rules have ended the game here. */
gboolean qp_match_write_outcome (QpMatch *self);
gboolean qp_match_can_take_result (QpMatch *self);
void qp_match_lose (QpMatch *self, QpSide loser, QpEnding ending);

/* qp-match-clock.c. Winding starts the clock if it should run. */
void qp_match_wind_clock (QpMatch *self);
void qp_match_stop_clock (QpMatch *self);

/* What the side to move would have after moving now. Returns FALSE if its time is up. */
gboolean qp_match_charge_clock (QpMatch *self, QpClock *after);

/* Records the @clock of the player who made step @index as @mover, and who then has the other side
 * if it @swaps. Returns whether that is news. */
gboolean qp_match_write_clock (QpMatch *self, guint index, QpSide mover, QpClock clock,
                               gboolean swaps);

/* The most that a player should think, in milliseconds, or 0 with no clock. */
int qp_match_get_budget (QpMatch *self);

/* qp-match-remote.c. The first returns whether the match is remote, so that it must do no more. */
gboolean qp_match_wish (QpMatch *self, QpWish wish, guint number);
gboolean qp_match_check_remote_turn (QpMatch *self, GError **error);
