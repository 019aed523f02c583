/* Looks at each move that a person makes against the computer, and tells of a blunder. The signal
 * "changed" follows each change of its warning. */
#pragma once

#include "qp-match.h"

#define QP_TYPE_COACH (qp_coach_get_type ())
G_DECLARE_FINAL_TYPE (QpCoach, qp_coach, QP, COACH, GObject)

QpCoach *qp_coach_new (QpMatch *match);

/* A sentence on the person's last move, or NULL. One undo takes that move back. */
const char *qp_coach_get_warning (QpCoach *self);
void qp_coach_dismiss (QpCoach *self);
