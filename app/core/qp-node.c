#include "qp-node.h"

QpNode *
qp_node_new_after (QpNode *last)
{
  last->sibling = g_new0 (QpNode, 1);
  last->sibling->parent = last->parent;
  return last->sibling;
}

QpNode *
qp_node_new (QpNode *parent)
{
  QpNode *self = g_new0 (QpNode, 1);

  self->parent = parent;
  if (parent != NULL)
    {
      QpNode **link = &parent->child;

      while (*link != NULL)
        link = &(*link)->sibling;
      *link = self;
    }
  return self;
}

void
qp_node_free (QpNode *root)
{
  for (QpNode *node = root, *next; node != NULL; node = next)
    {
      next = g_steal_pointer (&node->child);
      if (next != NULL)
        continue;

      next = node->sibling != NULL ? node->sibling : node->parent;
      qp_props_clear (&node->props);
      g_free (node);
    }
}

void
qp_node_promote (QpNode *self)
{
  for (QpNode *node = self; node->parent != NULL; node = node->parent)
    {
      QpNode **link = &node->parent->child;

      while (*link != node)
        link = &(*link)->sibling;
      *link = node->sibling;
      node->sibling = node->parent->child;
      node->parent->child = node;
    }
}

QpNode *
qp_node_next (const QpNode *self)
{
  if (self->child != NULL)
    return self->child;

  while (self != NULL && self->sibling == NULL)
    self = self->parent;
  return self != NULL ? self->sibling : NULL;
}
