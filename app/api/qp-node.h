/* A game as a tree of SGF nodes. The root describes the game; every other holds at most one move.
 */
#pragma once

#include "qp-props.h"

G_BEGIN_DECLS

typedef struct QpNode QpNode;

QP_API QpProps *qp_node_get_props (const QpNode *self);

/* Each may be NULL. The first child carries on the main line, and its siblings are variations. */
QP_API QpNode *qp_node_get_parent (const QpNode *self);
QP_API QpNode *qp_node_get_child (const QpNode *self);
QP_API QpNode *qp_node_get_sibling (const QpNode *self);

/* The next node of the whole tree, depth first, or NULL. A tree may be too deep to recurse on. */
QP_API QpNode *qp_node_next (const QpNode *self);

/* The value of B[] or W[], or NULL; and which of the two it is, 'B' or 'W', or else 0. */
QP_API const char *qp_node_get_move (const QpNode *self);
QP_API char qp_node_get_mover (const QpNode *self);

G_END_DECLS
