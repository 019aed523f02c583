/* Checks of how a text is read, as tables of cases. */
#pragma once

#include "qp-test.h"

typedef struct
{
  const char *text;
  const char *moves;   /* of the main line */
  const char *holds;   /* optional: parts of its SGF, with "|" between */
  const char *warning; /* part of the first, if there is to be one */
  guint n_games;       /* if more than one */
  gsize size;          /* of a binary file */
} ReadingCase;

/* Each text must also read the same with the line ends of Windows, and below an empty line. */
void check_readings (const char *game, const ReadingCase *cases, gsize n_cases);

/* @text must be refused, with @cause in the message. */
void check_refusal (const char *text, const char *cause);
