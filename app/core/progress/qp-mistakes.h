/* A person's own mistakes, taken from a review and made to stand without its record. */
#pragma once

#include "qp-match.h"
#include "qp-people.h"

#define QP_MAX_MISTAKES 5 /* from one game */

typedef struct
{
  char *id;  /* the same for the same position, in any orientation */
  char *sgf; /* the game up to the move, which has the better move beside it */
} QpMistake;

/* The side that @person played, or QP_SIDE_NONE: by their name, on the LAN, or against the
 * computer. */
QpSide qp_mistakes_find_side (QpMatch *match, const QpPerson *person);

/* The costliest clear QpMistakes of @side in the reviewed main line. */
GArray *qp_mistakes_collect (const QpRecord *record, QpSide side);

/* With the cursor before the move. */
QpRecord *qp_mistake_open (const QpGame *game, const char *sgf, GError **error);
