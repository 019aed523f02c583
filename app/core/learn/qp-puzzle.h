/* One attempt at a puzzle, on a match of its own. The person plays on that; the puzzle judges each
 * move, defends, and takes a wrong one back. The signal "changed" follows its state. */
#pragma once

#include "qp-judge.h"
#include "qp-match.h"

#define QP_TYPE_PUZZLE (qp_puzzle_get_type ())
G_DECLARE_FINAL_TYPE (QpPuzzle, qp_puzzle, QP, PUZZLE, GObject)

typedef enum
{
  QP_PUZZLE_PROBLEM, /* the record's own, with its solution if it has one */
  QP_PUZZLE_RETRY,   /* to do better than the move after the cursor */
  QP_PUZZLE_GUESS,   /* to find each move of one side, from the cursor on */
  QP_PUZZLE_LESSON,  /* a step of a lesson */
} QpPuzzleKind;

typedef enum
{
  QP_PUZZLE_ASKING,
  QP_PUZZLE_JUDGING,
  QP_PUZZLE_WRONG, /* for a moment, before the move is taken back */
  QP_PUZZLE_SOLVED,
} QpPuzzlePhase;

typedef struct
{
  QpPuzzlePhase phase;
  QpSide solver;
  QpAttempt attempt; /* the ruling on the last move */
  gboolean erred;    /* at this move */
  gboolean unproven; /* the last move could not be judged, and play goes on */
  int n_hints;       /* likewise: first the piece or the neighbourhood, then the move */
  QpMove hint;       /* once there has been one */
  int n_found;       /* moves so far */
  int n_unaided;     /* those with no hint and no wrong try */
  const char *note;  /* the author's comment on where the play has led, or NULL */
} QpPuzzleState;

#define QP_PUZZLE_MAX_HINTS 2

/* From the cursor of @record, whose tree it keeps. Nobody may change that tree from then on. */
QpPuzzle *qp_puzzle_new (const QpRecord *record, QpPuzzleKind kind);

/* How long it waits before each reply, so that a person can follow. 0 is for tests and tools. */
void qp_puzzle_set_pace (QpPuzzle *self, guint milliseconds);
QpMatch *qp_puzzle_get_match (QpPuzzle *self);
const QpPuzzleState *qp_puzzle_get_state (QpPuzzle *self);
void qp_puzzle_hint (QpPuzzle *self);

/* What to tell the person now. */
char *qp_puzzle_describe (QpPuzzle *self, const QpOptions *style);
