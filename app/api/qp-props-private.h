/* The layout of QpProps, so that the shell can embed it in a node. Not installed. */
#pragma once

#include "qp-props.h"

/* A run of "ID\0value\0" pairs. Most nodes hold one move, which fits with no allocation.
 * All zeros is an empty set. */
struct QpProps
{
  union
  {
    char *heap; /* if capacity > 0 */
    char small[16];
  };
  guint32 length;
  guint32 capacity;
};

QP_API void qp_props_clear (QpProps *self);
