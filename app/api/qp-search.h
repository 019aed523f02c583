/* One request to an engine: its limits, when to stop, and where its findings go. */
#pragma once

#include "qp-random.h"
#include "qp-types.h"

G_BEGIN_DECLS

#define QP_MAX_LEVEL 10
#define QP_MAX_LINE 32

/* Only the shell makes one, so it may grow at the end. */
typedef struct
{
  int level;     /* 1 to QP_MAX_LEVEL */
  int time_ms;   /* or 0 for the level's own time */
  int threads;   /* at most */
  guint64 nodes; /* if not 0, the only limit: the search then repeats exactly */
  guint64 seed;
  int clock_ms; /* if not 0, the most that the game's clock allows, whatever `time_ms` is */
} QpLimits;

/* A move worth playing, from the point of view of the side to move. */
typedef struct
{
  QpMove line[QP_MAX_LINE]; /* the move, then the play expected after it */
  int length;
  int mate;       /* own moves to a proven win, negative for a loss, otherwise 0 */
  double winrate; /* 0 to 1 */
  gpointer reserved[4];
} QpCandidate;

typedef struct QpSearch QpSearch;

QP_API const QpLimits *qp_search_get_limits (const QpSearch *self);
QP_API QpRandom *qp_search_get_random (QpSearch *self);

/* Gives the time that the level would take. A limit set by the caller overrides it. */
QP_API void qp_search_set_default_time (QpSearch *self, int time_ms);

/* Whether the search was cancelled or has spent its budget. Ask every millisecond or so. */
QP_API gboolean qp_search_should_stop (QpSearch *self, guint64 nodes);
QP_API gboolean qp_search_is_cancelled (const QpSearch *self);

/* The share of its time or nodes that the search had used when last asked, from 0 to 1. */
QP_API double qp_search_get_spent (const QpSearch *self);

/* Replaces the findings so far. The first candidate is the move to play. */
QP_API void qp_search_report (QpSearch *self, int depth, guint64 nodes,
                              const QpCandidate *candidates, int n_candidates);

G_END_DECLS
