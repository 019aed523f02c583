/* One of the two engines of a match: the built-in one at some level, or another program. The calls
 * block. */
#pragma once

#include "qp-games.h"
#include "qp-log.h"

typedef struct
{
  const QpGame *game;
  QpLimits limits;
  GStrv command;  /* or NULL for the built-in engine */
  GStrv settings; /* the program's own options, as NAME=VALUE */
  QpLog *log;     /* or NULL */
} QpEntrant;

typedef struct QpContender QpContender;

/* @entrant must outlive it. */
QpContender *qp_contender_new (const QpEntrant *entrant);
void qp_contender_free (QpContender *self);

/* Starts the program, if it is not running or has failed. */
gboolean qp_contender_new_game (QpContender *self, GError **error);
const char *qp_contender_get_name (const QpContender *self);

/* Of a program: whether it is running; and its own options, or NULL. */
gboolean qp_contender_is_running (const QpContender *self);
char *qp_contender_describe_options (const QpContender *self);

/* From any thread: makes this and every later wait for the program fail soon. */
void qp_contender_abandon (QpContender *self);

/* @position is that after @moves from @start. The move has not been checked. */
gboolean qp_contender_ask (QpContender *self, const QpPosition *start, const GArray *moves,
                           const QpPosition *position, QpReport *report, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpContender, qp_contender_free)
