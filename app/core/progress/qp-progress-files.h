/* Progress on disk: a folder for each person, with one log file for who they are and one for what
 * they have done. It all blocks, and is for one thread at a time. */
#pragma once

#include <gio/gio.h>

#define QP_PERSON_FILE "person.txt"
#define QP_PROGRESS_FILE "progress.txt"

typedef struct QpProgressFiles QpProgressFiles;

typedef struct
{
  GPtrArray *people;     /* of QpPerson, the oldest first; one at least is not removed */
  char *person;          /* the id of the current one */
  GHashTable *standings; /* theirs, by the id of the game */
  GError *error;         /* why some of it could not be read or written, or NULL */
} QpSnapshot;

/* @person, who has done nothing, alone. */
QpSnapshot *qp_snapshot_new (const char *person);
void qp_snapshot_free (gpointer data);

/* Takes in @lines of the current person's progress. Returns whether they changed anything. */
gboolean qp_snapshot_read (QpSnapshot *self, const char *lines);

QpProgressFiles *qp_progress_files_new (GFile *folder);
void qp_progress_files_free (QpProgressFiles *self);

/* Lines that cannot be written wait for the next call of either, and are read as if they had been.
 * A file of a later version is neither read nor written. */
gboolean qp_progress_files_add (QpProgressFiles *self, const char *person, const char *file_name,
                                const char *lines, GError **error);

/* For @person, or if they have gone, for the first who has not. */
QpSnapshot *qp_progress_files_read (QpProgressFiles *self, const char *person);
