/* The one way in for a file or pasted text: its encoding, format and game are told by content. */
#pragma once

#include "qp-record.h"
#include "qp-registry.h"

/* What the player may settle. All zeros leaves everything to the content. */
typedef struct
{
  const QpGame *game;
  const char *encoding;
  guint index; /* of a game in a collection, from 0 */
} QpImportHints;

/* These block. @hints may be NULL. */
QpRecord *qp_import_bytes (const QpRegistry *registry, GBytes *bytes, const QpImportHints *hints,
                           GError **error);
QpRecord *qp_import_file (const QpRegistry *registry, GFile *file, const QpImportHints *hints,
                          GCancellable *cancellable, GError **error);

/* Imports @file, or @bytes if that is NULL, in a thread, with the default registry. */
void qp_import_async (GFile *file, GBytes *bytes, const QpGame *game, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data);
QpRecord *qp_import_finish (GAsyncResult *result, GError **error);
