/* The goals that a puzzle or a lesson may set in QS[], each with its number in QA[]. */
#pragma once

#include "rules.h"

typedef enum
{
  GOAL_MATE,   /* in that many moves */
  GOAL_CHECKS, /* mate by a check at every move, however many; it has no number */
  GOAL_GAIN,   /* of that many points, as gains.h counts them */
  GOAL_PARRY,  /* a move after which the other side has no mate; it has no number */
  GOAL_WIN,    /* an ending of the tables, played to mate; it has no number */
  GOAL_DRAW,   /* an ending of the tables, held for that many moves */
  N_GOALS,
} GoalKind;

extern const char *const goal_names[N_GOALS];

typedef struct
{
  GoalKind kind;
  int number;
  QpSide solver;
  const QpPosition *start;
} Goal;

/* As the `prove` slot has it, with 0 for no move. */
gboolean goal_judge (const Goal *self, const QpPosition *position, Move *move);

gboolean prove_goal (const QpPosition *position, const QpProps *root, QpSide solver, QpMove *move);
