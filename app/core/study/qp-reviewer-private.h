/* Shared by the two halves of a reviewer: thinking, and writing down. */
#pragma once

#include "qp-reviewer.h"

typedef struct
{
  QpPositionHistory *history;
  QpOpinion opinion;
  int effort; /* of the last look or, if it is `due`, of the next: in first looks */
  gboolean due;
} QpSpot;

/* A step of the line. */
typedef struct
{
  QpNode *original; /* in the record that was copied; only to be compared until it is found again */
  QpSpot after;
  QpSpot instead; /* after the better move, if it was looked at */
  char *remark;   /* or NULL */
} QpReviewStep;

struct QpReviewer
{
  QpRecord *line;
  guint n_steps;
  QpReviewStep *steps;
  QpPlayer *analyst; /* or NULL */
  QpLimits limits;
  guint n_workers;
  QpReview *review;

  GMutex lock; /* for the rest */
  guint next;
  double progress;
  double stride; /* what one position adds to that */
  GCancellable *cancellable;
  GError *error;
};
