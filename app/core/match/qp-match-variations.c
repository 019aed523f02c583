/* The way through the variations of a match. */
#include "qp-match.h"

static QpNode *
get_neighbour (QpNode *node, int direction)
{
  QpNode *before = node->parent->child;

  if (direction > 0)
    return node->sibling;
  while (before != NULL && before->sibling != node)
    before = before->sibling;
  return before;
}

void
qp_match_switch_variation (QpMatch *self, int direction)
{
  guint depth = 0;

  for (QpNode *node = qp_record_get_current (qp_match_get_record (self))->node;
       node->parent != NULL; node = node->parent, depth++)
    {
      QpNode *other = get_neighbour (node, direction);

      if (other == NULL)
        continue;
      for (; depth > 0 && other->child != NULL; depth--)
        other = other->child;
      qp_match_go_to (self, other);
      return;
    }
}

void
qp_match_seek_fork (QpMatch *self, int direction)
{
  const QpRecord *record = qp_match_get_record (self);
  guint index = qp_record_get_cursor (record);
  const QpNode *child;

  do
    {
      if (direction < 0 ? index == 0 : index + 1 == qp_record_get_length (record))
        break;
      index = direction < 0 ? index - 1 : index + 1;
      child = qp_record_get_step (record, index)->node->child;
    }
  while (child == NULL || child->sibling == NULL);
  qp_match_seek (self, index);
}

void
qp_match_leave_variation (QpMatch *self)
{
  QpNode *fork = NULL;

  for (QpNode *node = qp_record_get_current (qp_match_get_record (self))->node;
       node->parent != NULL; node = node->parent)
    if (node->parent->child != node)
      fork = node->parent;
  if (fork == NULL)
    return;

  qp_record_go_to (qp_match_get_record (self), fork->child);
  qp_match_go_to (self, fork);
}
