/* Makes a review: runs the searches that an inquiry asks for, and writes the verdicts. Counted in
 * nodes, it repeats exactly on any number of threads. */
#pragma once

#include "qp-review.h"

#define QP_REVIEW_MAX_STEPS 1500

typedef struct QpReviewer QpReviewer;

typedef struct
{
  int time_ms;   /* for the first look at a position, */
  guint64 nodes; /* or these; with neither, they suit the length of the game */
  gboolean thorough;
  gboolean to_cursor;                   /* and no further */
  int threads;                          /* or 0 for every core */
  void (*show_progress) (double share); /* optional: called in one thread at a time */
} QpReviewOptions;

/* Of the record's line, which it copies. With no @analyst, it is the built-in engine's. */
QpReviewer *qp_reviewer_new (const QpRecord *record, QpPlayer *analyst,
                             const QpReviewOptions *options, GError **error);
void qp_reviewer_free (gpointer data);

/* It blocks. Any thread may ask meanwhile what share is done. */
gboolean qp_reviewer_run (QpReviewer *self, GCancellable *cancellable, GError **error);
double qp_reviewer_get_progress (QpReviewer *self);

/* Once it has run. */
const QpReview *qp_reviewer_get_review (QpReviewer *self);

/* Writes into the tree of @record, as one edit. Fails if that has since lost any of the moves. */
gboolean qp_reviewer_write (QpReviewer *self, QpRecord *record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpReviewer, qp_reviewer_free)
