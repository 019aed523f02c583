/* Makes a review: every position briefly, then those around the worst moves again at length. */
#pragma once

#include "qp-match.h"
#include "qp-review.h"

#define QP_REVIEW_MAX_STEPS 1500

typedef struct QpReviewer QpReviewer;

/* Of the record's line, which it copies. With no @analyst, the built-in engine works on every core.
 * @limits give the time or the nodes for a position; with neither, all takes about ten seconds. */
QpReviewer *qp_reviewer_new (const QpRecord *record, QpPlayer *analyst, const QpLimits *limits,
                             GError **error);
void qp_reviewer_free (gpointer data);

/* It blocks. Any thread may ask meanwhile what share is done. */
gboolean qp_reviewer_run (QpReviewer *self, GCancellable *cancellable, GError **error);
double qp_reviewer_get_progress (QpReviewer *self);

/* Writes into the tree of @record, as one edit. Fails if that has since lost any of the moves. */
gboolean qp_reviewer_write (QpReviewer *self, QpRecord *record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpReviewer, qp_reviewer_free)

/* As qp_reviewer_write(), into the record of @match, which then tells of the change. */
gboolean qp_reviewer_annotate (QpReviewer *self, QpMatch *match, GError **error);
