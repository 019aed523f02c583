/* The games of a sitting, in one file that is written anew after each. */
#pragma once

#include "qp-record.h"

typedef struct
{
  GFile *file; /* or NULL, to keep nothing */
  GString *sgf;
  gboolean warned; /* of what the format loses */
  gboolean recalled;
  GError *error; /* of the last write */
} Logbook;

/* Refuses now what could not be written later. @path and @game may be NULL. */
gboolean logbook_open (Logbook *self, const char *path, const QpGame *game, GError **error);

/* Takes in what the file holds: the games of before a restart. */
void logbook_recall (Logbook *self);

/* If the file cannot be written, the game goes to standard output instead. */
void logbook_add (Logbook *self, const QpRecord *record);
void logbook_clear (Logbook *self);
