/* The shell's side of a QpReader. Not installed. */
#pragma once

#include "qp-format.h"
#include "qp-node-private.h"

enum
{
  QP_MAX_NODES = 5000000, /* in a game */
  QP_MAX_FILE_NODES = 20000000,
  QP_MAX_GAMES = 1000000,
};

/* @data end in NUL and outlive the reader, which adds sentences to @warnings. */
QP_API QpReader *qp_reader_new (const char *data, GPtrArray *warnings, GCancellable *cancellable);
QP_API void qp_reader_free (QpReader *self);

/* Takes @text, which stands before the next game and is no part of any. The second gives all
 * such, by the index of that game. */
QP_API void qp_reader_keep_aside (QpReader *self, char *text);
QP_API GHashTable *qp_reader_get_asides (QpReader *self);

/* Once there are too many warnings, it adds one last that says so. */
QP_API gboolean qp_reader_has_room_to_warn (QpReader *self);

/* The root of each game; or NULL, if the reading was stopped or found none. */
QP_API GPtrArray *qp_reader_finish (QpReader *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpReader, qp_reader_free)
