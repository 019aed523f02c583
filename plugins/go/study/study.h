/* Puzzles, and what a mistake costs. A puzzle's root has the stone that it is about in QS[], and
 * for life and death the points that are in play in QA[]. */
#pragma once

#include <qipan.h>

extern const QpStudy go_study;
