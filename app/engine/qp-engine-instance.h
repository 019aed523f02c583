/* One of the two engines of a match: the built-in one at some level, or another program. The calls
 * block. */
#pragma once

#include "qp-log.h"
#include "qp-position-history.h"

typedef struct
{
  const QpGame *game;
  QpLimits limits;
  GStrv command;  /* or NULL for the built-in engine */
  GStrv settings; /* the program's own options, as NAME=VALUE */
  QpLog *log;     /* or NULL */
} QpEntrant;

typedef struct QpEngineInstance QpEngineInstance;

/* @entrant must outlive it. */
QpEngineInstance *qp_engine_instance_new (const QpEntrant *entrant);
void qp_engine_instance_free (QpEngineInstance *self);

/* Starts the program, if it is not running or has failed. */
gboolean qp_engine_instance_new_game (QpEngineInstance *self, GError **error);
const char *qp_engine_instance_get_name (const QpEngineInstance *self);

/* Of a program: whether it is running; and its own options, or NULL. */
gboolean qp_engine_instance_is_running (const QpEngineInstance *self);
char *qp_engine_instance_describe_options (const QpEngineInstance *self);

/* From any thread: makes this and every later wait for the program fail soon. */
void qp_engine_instance_abandon (QpEngineInstance *self);

/* The move has not been checked. Cancelling stops a program's search, or failing that the program.
 */
gboolean qp_engine_instance_ask (QpEngineInstance *self, const QpPositionHistory *history,
                                 GCancellable *cancellable, QpReport *report, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpEngineInstance, qp_engine_instance_free)
