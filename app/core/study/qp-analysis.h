/* An engine that follows the cursor of a match, and thinks about each position until it is left.
 * Signals: "changed" with each finding, and "failed" (a sentence). */
#pragma once

#include "qp-match.h"

#define QP_TYPE_ANALYSIS (qp_analysis_get_type ())
G_DECLARE_FINAL_TYPE (QpAnalysis, qp_analysis, QP, ANALYSIS, GObject)

/* It starts asleep. */
QpAnalysis *qp_analysis_new (QpMatch *match, QpPlayer *analyst);
void qp_analysis_set_awake (QpAnalysis *self, gboolean awake);
gboolean qp_analysis_is_thinking (QpAnalysis *self);

/* Of the position at the cursor, with legal lines; or NULL. */
const QpReport *qp_analysis_get_report (QpAnalysis *self);
