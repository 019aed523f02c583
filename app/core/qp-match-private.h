/* Shared by the parts of a match: its play, its going back and forth, and its editing. */
#pragma once

#include "qp-match.h"

struct _QpMatch
{
  GObject parent;
  QpRecord *record;
  const QpGame *game;
  QpHistory *history; /* which the record's collection keeps */
  QpStatus status;
  QpCount *count;

  QpPlayer *players[2];
  int levels[2];
  QpPlayer *adviser;
  gboolean paused;
  gboolean editing;
  const QpNode *resumed; /* where the players chose to play on rather than count */

  /* Covers all work on the present position. Whatever was cancelled never reaches the match, so
   * callbacks look at their result before they look at it. */
  GCancellable *work;
  guint pace_ms;
  guint pace_source;
  QpMove waiting_move; /* found before the pace allows it */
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

void qp_match_notify (QpMatch *self, QpChange change);

/* Drops the work on the last position, starts whatever the present one needs, and tells. */
void qp_match_settle (QpMatch *self, QpChange change);

/* The same once the cursor has been led elsewhere. The computer waits unless that is the end. */
void qp_match_arrive (QpMatch *self, QpChange change);

/* Returns whether the rules have ended the game here. */
gboolean qp_match_write_outcome (QpMatch *self);
