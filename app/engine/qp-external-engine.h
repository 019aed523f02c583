/* Another program as a player or an analyst. It is started when it is first asked, and again after
 * it has failed. A question that is cancelled interrupts it. */
#pragma once

#include "qp-player.h"
#include "qp-settings.h"

#define QP_TYPE_EXTERNAL_ENGINE (qp_external_engine_get_type ())
G_DECLARE_FINAL_TYPE (QpExternalEngine, qp_external_engine, QP, EXTERNAL_ENGINE, GObject)

/* @options are lines of NAME=VALUE. Fails only if @command cannot be split into words. */
QpPlayer *qp_external_engine_new (const QpGame *game, const char *command, const char *options,
                                  int seconds, GError **error);

/* Starts the program, and gives its name and then its options, as lines. */
void qp_external_engine_describe_async (QpExternalEngine *self, GCancellable *cancellable,
                                        GAsyncReadyCallback callback, gpointer user_data);
char *qp_external_engine_describe_finish (GAsyncResult *result, GError **error);

/* The commands that the player has added, then the well-known ones that are installed. */
GStrv qp_external_engine_list (QpSettings *settings, const QpGame *game);

/* Only one of those, with the options that the player has given it. */
QpPlayer *qp_external_engine_open (QpSettings *settings, const QpGame *game, const char *command,
                                   GError **error);
