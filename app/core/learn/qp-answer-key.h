/* What the tree of a puzzle says of each move, and how far the judge may add to that. */
#pragma once

#include "qp-judge.h"

typedef enum
{
  QP_PUZZLE_PROBLEM, /* the record's own, with its solution if it has one */
  QP_PUZZLE_RETRY,   /* to do better than the move after the cursor */
  QP_PUZZLE_GUESS,   /* to find each move of one side, from the cursor on */
  QP_PUZZLE_LESSON,  /* a step of a lesson, whose author has the last word on the moves listed */
} QpPuzzleKind;

typedef struct
{
  QpPuzzleKind kind;
  QpCollection *collection; /* which holds the nodes */
  const QpNode *root, *start;
  QpGoal goal;
  gboolean has_goal;  /* that the plugin judges */
  gboolean provable;  /* the judge can tell a right move that the tree lacks */
  gboolean plays_out; /* a line that stops before the point is made goes on with the judge */
} QpAnswerKey;

/* From the cursor of @record. */
void qp_answer_key_init (QpAnswerKey *self, const QpRecord *record, QpPuzzleKind kind);
void qp_answer_key_clear (QpAnswerKey *self);

/* A @place is the node that play has reached, or NULL once it has left the tree. These give the
 * node that follows on a right line; the one that a hint names; and that of the move just made in
 * @played. Each may be NULL. */
const QpNode *qp_answer_key_find_sequel (const QpAnswerKey *self, const QpNode *place);
const QpNode *qp_answer_key_find_best (const QpAnswerKey *self, const QpNode *place);
const QpNode *qp_answer_key_find_played (const QpAnswerKey *self, const QpNode *place,
                                         const QpRecord *played);

/* On the solver's move, which has that @node in the tree or none. */
QpAttempt qp_answer_key_rule (const QpAnswerKey *self, const QpNode *node);
gboolean qp_answer_key_needs_judge (const QpAnswerKey *self, const QpNode *node, QpAttempt attempt);

/* The move or the declaration of @node, in the @position before it. */
QpMove qp_answer_key_read_move (const QpGame *game, const QpPosition *position, const QpNode *node);
