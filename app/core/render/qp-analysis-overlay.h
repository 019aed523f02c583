/* Paints an engine's findings over a board: territory, candidates, or one candidate's line. */
#pragma once

#include "qp-painter.h"

typedef struct
{
  const QpGame *game;
  const QpScene *scene;
  QpSide turn;
  const QpReport *report;
  int previewed; /* the candidate whose line is shown in place of them all, or -1 */
} QpAnalysisOverlay;

/* The candidate that ends on @point, or -1. */
int qp_analysis_overlay_find (const QpReport *report, QpPoint point);

/* "62%", "#3" for a proven win, or "" where the engine has no opinion. */
char *qp_analysis_overlay_format_value (const QpCandidate *candidate);

void qp_paint_analysis_overlay (cairo_t *cr, const QpCanvas *canvas,
                                const QpAnalysisOverlay *overlay);
