/* A position with the moves that led to it, for an engine that must be told them. It owns all that
 * it holds, so another thread may have it. */
#pragma once

#include "qp-record.h"

typedef struct
{
  QpHeld start;
  GArray *moves; /* of QpMove: legal, and in turn */
  QpHeld end;
} QpCourse;

/* Up to step @index. It starts after the last set-up or odd move; without @history, at its end. */
QpCourse *qp_course_new (const QpRecord *record, guint index, gboolean history);
void qp_course_free (gpointer self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpCourse, qp_course_free)
