/* The autosave folder, where each game with unsaved changes has an SGF file of its own. */
#pragma once

#include "qp-origin.h"
#include "qp-record.h"

/* A name in the autosave folder that no other game has. */
GFile *qp_autosave_new_file (const QpGame *game);

typedef struct
{
  GFile *file;
  QpRecord *record; /* NULL if it is too large to read just for a list */
  gint64 modified;  /* Unix time, in microseconds */
  guint64 size;
} QpAutosave;

/* Reads the newest @limit autosaves in a thread. The result is an array of QpAutosave, newest
 * first. */
void qp_autosave_list_async (guint limit, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
GArray *qp_autosave_list_finish (GAsyncResult *result, GError **error);

/* Looks for the newest autosave that holds changes to @file. The result is NULL if none does. */
void qp_autosave_find_async (GFile *file, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
GFile *qp_autosave_find_finish (GAsyncResult *result, GError **error);
