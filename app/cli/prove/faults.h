/* What is wrong with puzzles and lessons, as lines of standard output that say where it is. */
#pragma once

#include "qp-record.h"

typedef struct
{
  char *place; /* the file, and the puzzle or the step, that is being checked */
  guint count;
} Faults;

/* Names the moves up to the cursor of @record too, unless that is NULL. */
void faults_add (Faults *self, const QpRecord *record, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Takes @place. */
void faults_move_to (Faults *self, char *place);
