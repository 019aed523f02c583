/* The goals that QS[] sets in a puzzle or a lesson:
 *
 *   vcf     win, with every move a four
 *   win     win by force, in any way
 *   defend  leave the other side with no forced win */
#pragma once

#include "rules.h"

typedef enum
{
  GOAL_VCF,
  GOAL_WIN,
  GOAL_DEFEND,
  N_GOALS,
} Goal;

extern const char *const goal_names[N_GOALS];

/* As QpStudy's `prove`. An attack ends with five in a row, and a defence with its first move that
 * is not a four. */
gboolean reaches_goal (const QpPosition *position, Goal goal, QpSide solver, QpMove *move);
