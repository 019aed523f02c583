/* What -o names: a file that is replaced, or "-" for standard output. */
#pragma once

#include "command.h"

#include <stdio.h>

typedef struct
{
  char *path; /* as given */
  gboolean force;

  /* One of these, once it is open. */
  GFile *file;
  FILE *stream;
} Destination;

#define DESTINATION_OPTIONS(destination, help)                                                     \
  TEXT_OPTION ("output", 'o', &(destination).path, help, "OUT"),                                   \
  {                                                                                                \
    "force", 0, 0, G_OPTION_ARG_NONE, &(destination).force,                                        \
      N_ ("Replace OUT even where that loses games, or part of FILE")                              \
  }

/* Refuses now what could not be written later. With "-", whatever else the command prints goes to
 * standard error from here on. */
gboolean destination_open (Destination *self, GError **error);
void destination_clear (Destination *self);

/* The format that @name asks for; or, if that is NULL, the extension. Standard output gets SGF. */
const QpFormat *destination_get_format (const Destination *self, const QpGame *game,
                                        const char *name, GError **error);

/* Refuses, unless forced, to put fewer games in place of a collection, or less in place of the file
 * that @record came from. With no @format, it is a picture that is to be written. */
gboolean destination_check (const Destination *self, QpRecord *record, const QpFormat *format,
                            GError **error);

gboolean destination_write (const Destination *self, GBytes *bytes, GError **error);

/* Also warns of what @format loses. */
gboolean destination_write_record (const Destination *self, QpRecord *record,
                                   const QpFormat *format, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Destination, destination_clear)
