/* The layout of QpProps, so that the shell can embed it in a node. Not installed. */
#pragma once

#include "qp-props.h"

/* A run of "ID\0value\0" pairs. Most nodes hold one move, which fits with no allocation.
 * All zeros is an empty set. */
struct QpProps
{
  union
  {
    struct QpPropsBlock *block; /* if n_small is G_MAXUINT8 */
    struct
    {
      char small[15];
      guint8 n_small;
    };
  };
};

QP_API void qp_props_clear (QpProps *self);

/* Adds all of @other to @self. */
QP_API void qp_props_add_all (QpProps *self, const QpProps *other);

/* Brings the values of each name together, and makes two comments one. A name may stand only once
 * in a node, and other programs hold to that. */
QP_API void qp_props_join_repeats (QpProps *self);

/* Trades the values of @id for those in @values. *@place is how many others stand before them:
 * it says where the new ones go if there were none, and becomes where the old ones were. So doing
 * it twice changes nothing. */
QP_API void qp_props_trade (QpProps *self, const char *id, QpProps *values, guint *place);
