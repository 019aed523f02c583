/* A tree of SGF nodes. Nothing here recurses, so a tree may be of any depth. */
#pragma once

#include "qp-props-private.h"

typedef struct QpNode QpNode;

struct QpNode
{
  QpNode *parent;
  QpNode *child; /* the first, which carries on the main line */
  QpNode *sibling;
  QpProps props;
};

/* Makes the last child of @parent, or a root if that is NULL. */
QpNode *qp_node_new (QpNode *parent);

/* Makes the sibling that follows @last, without walking the others. */
QpNode *qp_node_new_after (QpNode *last);

/* Frees a root and all below it. */
void qp_node_free (QpNode *root);

/* Makes the way from the root to @self the main line. */
void qp_node_promote (QpNode *self);

/* The next node of the whole tree, depth first, or NULL. */
QpNode *qp_node_next (const QpNode *self);
