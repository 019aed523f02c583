/* How a game ended, as SGF spells it and as players read it. */
#pragma once

#include "qp-games.h"

typedef enum
{
  QP_ENDING_NONE, /* not over, or not known */
  QP_ENDING_PLAIN,
  QP_ENDING_POINTS,
  QP_ENDING_RESIGNATION,
  QP_ENDING_TIME,
  QP_ENDING_FORFEIT,
} QpEnding;

typedef struct
{
  QpEnding ending;
  QpSide winner; /* QP_SIDE_NONE is a draw */
  double margin;
  const char *reason; /* the rules' own, not yet translated, or NULL */
} QpResult;

QpResult qp_result_from_outcome (QpOutcome outcome);

/* Reads RE[], which may be NULL. */
QpResult qp_result_parse (const QpGame *game, const char *text);

/* NULL for QP_ENDING_NONE. */
char *qp_result_format (const QpGame *game, QpResult result, QpResultStyle style);

/* "Red wins", and "Checkmate", which may be empty. */
char *qp_result_get_headline (const QpGame *game, QpResult result);
char *qp_result_get_detail (const QpGame *game, QpResult result);
