/* Which positions a review looks at, for how long, and what it makes of the opinions. It looks at
 * every position briefly; then at length at those around a doubtful move; then at the position
 * after the better move, and for another if that fails; and longest at the two on which a mistake
 * rests. It does no searching itself. */
#pragma once

#include "qp-grade.h"

#define QP_LOOKOUT_MAX_BANS 3

/* A position to look at. */
typedef struct
{
  QpPositionHistory *history;
  int effort;   /* in first looks */
  gboolean due; /* until whoever looks has set the `opinion` */
  QpOpinion opinion;
  QpMove banned[QP_LOOKOUT_MAX_BANS];
  int n_banned;
} QpLookout;

#define QP_LOOKOUTS_PER_STEP 3

typedef struct QpInquiry QpInquiry;

/* Into the first @n_steps of @line, which must outlast it. An @outside engine needs the moves that
 * led to a position, takes no bans, and is not asked for the longest look. */
QpInquiry *qp_inquiry_new (const QpRecord *line, guint n_steps, gboolean outside,
                           GCancellable *cancellable, GError **error);
void qp_inquiry_free (QpInquiry *self);

/* Those of the step @index, in the order in which to look. */
QpLookout *qp_inquiry_get_lookouts (QpInquiry *self, guint index);

/* Once none is due: takes in the opinions, and returns whether there is more to do. */
gboolean qp_inquiry_go_on (QpInquiry *self);

/* Of the position after the step @index: itself, and the opinion of it with hindsight. */
QpOwnedPosition qp_inquiry_get_position (const QpInquiry *self, guint index);
const QpOpinion *qp_inquiry_get_outlook (const QpInquiry *self, guint index);

/* Negative if the step is not an ordinary move, made in turn. */
double qp_inquiry_get_loss (const QpInquiry *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpInquiry, qp_inquiry_free)
