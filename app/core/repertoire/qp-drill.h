/* Practice of a repertoire, on a match of its own. The person plays one side's moves, and the drill
 * the other's: it steers for what was missed, then for what is due, then for what is new.
 *
 * Signals: "changed" with its state, and "failed" (a sentence) if the progress cannot be stored. */
#pragma once

#include "qp-match.h"
#include "qp-write-queue.h"

#define QP_TYPE_DRILL (qp_drill_get_type ())
G_DECLARE_FINAL_TYPE (QpDrill, qp_drill, QP, DRILL, GObject)

/* The most nodes of a tree's variations that are drilled. */
#define QP_DRILL_MAX_NODES 200000

typedef enum
{
  QP_DRILL_WAITING, /* for a moment, so that a move can be seen */
  QP_DRILL_ASKING,
  QP_DRILL_CORRECTING, /* the move was missed, and `answer` is shown */
  QP_DRILL_DIVERTING,  /* it was right, but there is more to learn after `answer`, which is shown */
  QP_DRILL_LINE_OVER,
} QpDrillPhase;

typedef struct
{
  QpDrillPhase phase;
  QpSide side; /* the person's */
  QpMove answer;
  const char *comment; /* the tree's, on the last move of either side that has one; or NULL */
  guint n_positions;   /* in which that side has a move to know */
  guint n_known;
  guint n_missed;
} QpDrillState;

/* From the cursor of @record, or from its start if nothing follows there. It reads a copy of the
 * tree, and the progress in @file, in a thread. */
void qp_drill_new_async (const QpRecord *record, GFile *file, QpWriteQueue *queue,
                         GAsyncReadyCallback callback, gpointer user_data);
QpDrill *qp_drill_new_finish (GAsyncResult *result, GError **error);

QpMatch *qp_drill_get_match (QpDrill *self);
const QpDrillState *qp_drill_get_state (QpDrill *self);

/* Starts a line, with the person on @side. */
void qp_drill_start_line (QpDrill *self, QpSide side);

/* Shows the move, which counts as missing it. */
void qp_drill_give_up (QpDrill *self);
