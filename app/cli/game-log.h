/* Where finished games go: each is added to the end of the collection that -o names. */
#pragma once

#include "destination.h"

typedef struct
{
  Destination destination;
  gboolean resumed; /* set it if the next game may be the one that was added last, before a crash */
  gboolean warned;  /* of what the format loses */
  GError *error;    /* of the first game that could not be added */
} GameLog;

/* Refuses now what could not be added to later. With no @path nothing is kept, and "-" is standard
 * output, as destination_open() has it. @game is NULL if it is not yet known. */
gboolean game_log_open (GameLog *self, const char *path, const QpGame *game, GError **error);

/* In a format that holds one game, each later game gets a numbered file. A game that cannot be
 * written goes to standard output instead. */
void game_log_add (GameLog *self, const QpRecord *record);
void game_log_clear (GameLog *self);
