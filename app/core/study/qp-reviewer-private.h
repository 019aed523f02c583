/* Shared by the two halves of a reviewer: thinking, and writing down. */
#pragma once

#include "qp-reviewer.h"

typedef struct
{
  QpNode *original; /* in the record that was copied; only to be compared until it is found again */
  QpPositionHistory *history;
  QpOpinion opinion; /* of the position after the step */
  gboolean due;      /* to be thought about in this pass */
} QpStation;

struct QpReviewer
{
  QpRecord *line;
  guint n_stations;
  QpStation *stations;
  QpLimits limits;
  GPtrArray *analysts;

  GMutex lock; /* for the rest */
  guint next;
  double progress;
  double stride; /* what one position adds to that */
  GCancellable *cancellable;
  GError *error;
};

/* Negative if the step is not an ordinary move, made in turn. */
double qp_reviewer_get_loss (const QpReviewer *self, guint step);
