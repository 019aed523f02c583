/* What a puzzle draws on its board: the pieces at stake, its author's marks, hints, and how much of
 * the board shows. All of it is markup at the cursor of the puzzle's own record. */
#pragma once

#include "qp-match.h"
#include "qp-painter.h"

typedef struct
{
  const char *id;               /* the property that marks them, or NULL if there are none */
  guint8 marked[QP_MAX_POINTS]; /* as in a QpTask */
  guint8 kinds[QP_MAX_POINTS];
} QpStakes;

void qp_stakes_read (QpStakes *self, const QpRecord *record);

/* For a move just made: the marks of its node in the source, if it has such a @node and that has
 * any; or else those of the @stakes that still stand. */
void qp_puzzle_mark_move (QpRecord *record, const QpNode *node, const QpStakes *stakes);

/* The piece or the neighbourhood of @move, or if @exact the move itself. */
void qp_puzzle_mark_hint (QpMatch *match, QpMove move, gboolean exact);

/* Shows only @crop, unless the author has chosen a view. */
void qp_puzzle_mark_view (QpRecord *record, QpCrop crop);

/* Shows the whole board, unless the move just made is in view with @room lines beyond it. */
void qp_puzzle_widen_view (QpRecord *record, int room);
