/* Rules on the moves of a puzzle that its record says nothing of, by the plugin's solver or by the
 * engine. It works in a thread, on one question at a time, and solves the start only once. */
#pragma once

#include "qp-record.h"

typedef enum
{
  QP_ATTEMPT_RIGHT,
  QP_ATTEMPT_GOOD,     /* there is no win in sight, and the engine finds no better move */
  QP_ATTEMPT_UNPROVEN, /* nothing can be said, and play goes on */
  QP_ATTEMPT_UNLISTED, /* from here on it is taken back: the record has another answer */
  QP_ATTEMPT_NO_WIN,   /* the engine finds no forced win after it */
  QP_ATTEMPT_WRONG,
} QpAttempt;

typedef struct QpJudge QpJudge;

typedef enum
{
  QP_GOAL_PROBLEM,   /* whatever the position holds, for it has no answer */
  QP_GOAL_PROOF,     /* a forced win, or the goal that the root sets */
  QP_GOAL_GOOD_MOVE, /* a forced win if there is one */
} QpGoal;

typedef enum
{
  QP_QUESTION_RULING, /* on the solver's last move, with the reply to it */
  QP_QUESTION_PLAY,   /* only how the side to move goes on */
} QpQuestion;

typedef struct
{
  QpAttempt attempt;
  QpMove line[QP_MAX_LINE]; /* the best play from here, or its start; none once the point is made */
  int length;
  QpSide winner;    /* who is proven to have their way, or QP_SIDE_NONE */
  gboolean is_last; /* after a right move: the reply leaves nothing to play for */
} QpRuling;

/* For the side to move at the cursor of @record. @marked is as in a QpTask. */
QpJudge *qp_judge_new (const QpRecord *record, QpGoal goal, const guint8 *marked);
void qp_judge_unref (QpJudge *self);

/* @record is the same one, played on. Finishing gives NULL if it was cancelled. */
void qp_judge_ask_async (QpJudge *self, const QpRecord *record, QpQuestion question,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);
const QpRuling *qp_judge_ask_finish (GAsyncResult *result);
