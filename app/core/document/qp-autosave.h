/* Autosaves. Each game with unsaved moves has a file of its own in the autosave folder: plain SGF,
 * with QV[] for the format's version and QF[] for the URI of the file that it is a change to.
 * In a collection, they are in the root of the game that was open. */
#pragma once

#include "qp-serializer.h"

/* A name in the autosave folder that no other game has. */
GFile *qp_autosave_new_file (const QpGame *game);
gboolean qp_autosave_is_draft (GFile *file);

/* @origin may be NULL. */
QpSerializer *qp_autosave_serialize (const QpRecord *record, GFile *origin);

/* Removes the autosave's own properties from @record, and returns its origin or NULL. */
GFile *qp_autosave_take_origin (QpRecord *record);

typedef struct
{
  GFile *file;
  QpRecord *record; /* NULL if it is too large to read just for a list */
  gint64 modified;  /* Unix time, in microseconds */
  guint64 size;
} QpAutosave;

/* Reads the newest @limit autosaves in a thread. The result is an array of QpAutosave, newest
 * first.
 */
void qp_autosave_list_async (guint limit, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
GArray *qp_autosave_list_finish (GAsyncResult *result, GError **error);
