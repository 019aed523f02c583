/* The one way in for a file or pasted text: its encoding, format and game are told by content. */
#pragma once

#include "qp-record.h"

/* What the player may settle. All zeros leaves everything to the content. */
typedef struct
{
  const QpGame *game;
  const char *encoding;
  guint index;        /* of a game in a collection, from 0 */
  const char *suffix; /* of the file's name: it breaks ties, and names a file too damaged to tell */
  const QpFormat *format; /* with `game`, unless it is SGF */
} QpImportHints;

/* These block. @hints may be NULL. */
QpCollection *qp_import_collection (const QpRegistry *registry, GBytes *bytes,
                                    const QpImportHints *hints, GCancellable *cancellable,
                                    GError **error);
QpCollection *qp_import_collection_file (const QpRegistry *registry, GFile *file,
                                         const QpImportHints *hints, GCancellable *cancellable,
                                         GError **error);
QpRecord *qp_import_bytes (const QpRegistry *registry, GBytes *bytes, const QpImportHints *hints,
                           GError **error);
QpRecord *qp_import_file (const QpRegistry *registry, GFile *file, const QpImportHints *hints,
                          GCancellable *cancellable, GError **error);

/* As the window opens @file, or @bytes if that is NULL: with the default registry, at the game and
 * the node where it was left, or else at the first game that can be shown. */
QpRecord *qp_import_to_show (GFile *file, GBytes *bytes, const QpImportHints *hints,
                             GCancellable *cancellable, GError **error);

/* The same in a thread. Of @hints it takes the game and the encoding. */
void qp_import_async (GFile *file, GBytes *bytes, const QpImportHints *hints,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);
QpRecord *qp_import_finish (GAsyncResult *result, GError **error);
