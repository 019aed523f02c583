/* What Rapfi tells of its search after "INFO SHOW_DETAIL 2": a block of INFO lines for each move.
 */
#pragma once

#include "field.h"

typedef struct
{
  const Field *field;
  QpReport report; /* of the last depth at which it told of every move */
  QpCandidate newest[QP_MAX_CANDIDATES];
  int n_newest;
  int n_expected;
  QpCandidate block;
  int depth;
} Analysis;

/* Passes over a line that is no part of it. */
void analysis_read_line (Analysis *self, const char *line);

/* The findings, with the engine's answer @move first. Its winrate is negative if it told nothing.
 */
QpReport analysis_finish (const Analysis *self, QpMove move);
