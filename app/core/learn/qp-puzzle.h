/* One attempt at a puzzle, on a match of its own. The person plays on that; the puzzle judges each
 * move, defends, and refutes a wrong one and takes it back. The signal "changed" follows its state.
 */
#pragma once

#include "qp-answer-key.h"
#include "qp-match.h"
#include "qp-painter.h"

#define QP_TYPE_PUZZLE (qp_puzzle_get_type ())
G_DECLARE_FINAL_TYPE (QpPuzzle, qp_puzzle, QP, PUZZLE, GObject)

typedef enum
{
  QP_PUZZLE_ASKING,
  QP_PUZZLE_JUDGING,
  QP_PUZZLE_WRONG,   /* while the refutation is played, and until the move is taken back */
  QP_PUZZLE_REFUTED, /* it waits for qp_puzzle_take_back() */
  QP_PUZZLE_SHOWING, /* the solution, since the person has given up */
  QP_PUZZLE_SOLVED,  /* as a step of a lesson that only explains is from the start */
  QP_PUZZLE_SHOWN,
} QpPuzzlePhase;

typedef struct
{
  QpPuzzleKind kind;
  QpPuzzlePhase phase;
  QpSide solver;
  guint first_step;  /* of the match */
  QpAttempt attempt; /* the ruling on the last move */
  gboolean missed;   /* there has been a wrong move, a hint or the solution */
  gboolean erred;    /* at this move */
  gboolean unproven; /* the last move could not be judged, and play goes on */
  gboolean futile;   /* it was wrong, and so plainly that there is no refutation to play */
  int n_hints;       /* at this move: first the piece or the neighbourhood, then the move */
  QpMove hint;       /* once there has been one */
  int n_found;       /* moves so far */
  int n_unaided;     /* those with no hint and no wrong try */
  int n_shown;       /* moves of a refutation or of the solution */
  char *note;        /* the author's comments on the last move and what followed, or NULL */
} QpPuzzleState;

#define QP_PUZZLE_MAX_HINTS 2

static inline gboolean
qp_puzzle_state_is_over (const QpPuzzleState *self)
{
  return self->phase == QP_PUZZLE_SOLVED || self->phase == QP_PUZZLE_SHOWN;
}

static inline gboolean
qp_puzzle_state_is_wrong (const QpPuzzleState *self)
{
  return self->phase == QP_PUZZLE_WRONG || self->phase == QP_PUZZLE_REFUTED;
}

/* From the cursor of @record, whose tree it keeps. Nobody may change that tree from then on. */
QpPuzzle *qp_puzzle_new (const QpRecord *record, QpPuzzleKind kind);

/* How long it waits before each reply, so that a person can follow. 0 is for tests and tools. */
void qp_puzzle_set_pace (QpPuzzle *self, guint milliseconds);

/* Has a refutation stay on the board, in the phase QP_PUZZLE_REFUTED. */
void qp_puzzle_keep_refutations (QpPuzzle *self);

/* Before the first move: shows only @crop for as long as play stays well inside it. */
void qp_puzzle_crop (QpPuzzle *self, QpCrop crop);

QpMatch *qp_puzzle_get_match (QpPuzzle *self);
const QpPuzzleState *qp_puzzle_get_state (QpPuzzle *self);
void qp_puzzle_hint (QpPuzzle *self);

/* A wrong move, at once. */
void qp_puzzle_take_back (QpPuzzle *self);

/* Plays the rest of the solution. */
void qp_puzzle_give_up (QpPuzzle *self);

/* The line that was played, without hints, and with the cursor where the puzzle began. */
QpRecord *qp_puzzle_copy_line (QpPuzzle *self);

/* What to tell the person now, or NULL for a step that only explains. */
char *qp_puzzle_describe (QpPuzzle *self, const QpOptions *style);
