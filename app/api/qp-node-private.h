/* The layout of a node, and changes to a tree, for the shell. Nothing here recurses. Not installed.
 */
#pragma once

#include "qp-node.h"
#include "qp-props-private.h"

struct QpNode
{
  QpNode *parent;
  QpNode *child;
  QpNode *sibling;
  QpProps props;
};

/* Makes the last child of @parent, or a root if that is NULL. */
QP_API QpNode *qp_node_new (QpNode *parent);

/* Makes the sibling that follows @last, without walking the others. */
QP_API QpNode *qp_node_new_after (QpNode *last);

/* Frees a root and all below it. */
QP_API void qp_node_free (QpNode *root);

/* How many siblings come before @self. */
QP_API guint qp_node_get_place (const QpNode *self);

/* Moves @self, with all below it, to that @place under @parent. With no @parent it becomes a root.
 */
QP_API void qp_node_move (QpNode *self, QpNode *parent, guint place);

/* Makes the way from the root to @self the main line. */
QP_API void qp_node_promote (QpNode *self);

/* As qp_node_next(), but stays at or below @top. */
QP_API QpNode *qp_node_next_within (const QpNode *self, const QpNode *top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpNode, qp_node_free)
