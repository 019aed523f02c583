/* Going back and forth in a match: undo and redo, and the way through the variations. */
#include "qp-match-private.h"

/* Whether step @index is a move that undo and redo stop before. */
static gboolean
is_decision (QpMatch *self, guint index)
{
  const QpStep *step = qp_record_get_step (self->record, index);

  g_auto (QpOwnedPosition) before = { NULL };
  QpSide side = step->side;

  if (step->move == QP_MOVE_NONE && step->declaration == QP_MOVE_NONE)
    return FALSE;

  if (self->game->rules->is_swapped != NULL)
    {
      before = qp_record_get_position_after (self->record, index - 1);
      side = side != QP_SIDE_NONE ? side : self->game->rules->get_turn (before.position);
      if (qp_game_is_swapped (self->game, before.position) != qp_match_is_swapped (self))
        side = qp_side_other (side);
    }
  return self->players[side] == NULL || !has_people (self);
}

static guint
find_last_decision (QpMatch *self)
{
  guint index = qp_record_get_cursor (self->record);

  while (index > 0 && !is_decision (self, index))
    index--;
  return index;
}

/* A loss that no move made: undo withdraws it, and leaves the moves. A computer would only resign
 * again. */
static gboolean
is_given_up (QpMatch *self)
{
  QpEnding ending = self->status.result.ending;

  if (ending == QP_ENDING_RESIGNATION && self->status.result.winner != QP_SIDE_NONE
      && self->players[qp_side_other (self->status.result.winner)] != NULL
      && find_last_decision (self) > 0)
    return FALSE;
  return qp_match_is_own_game (self)
         && (ending == QP_ENDING_RESIGNATION || ending == QP_ENDING_TIME);
}

static gboolean
has_moved (QpMatch *self, QpSide side)
{
  for (guint i = 1; side != QP_SIDE_NONE && i < qp_record_get_length (self->record); i++)
    if (qp_record_get_step (self->record, i)->side == side)
      return TRUE;
  return FALSE;
}

gboolean
qp_match_can_undo (QpMatch *self)
{
  if (self->remote.on)
    return has_moved (self, self->remote.side);
  return qp_edit_history_can_undo (self->history) || is_given_up (self)
         || find_last_decision (self) > 0;
}

gboolean
qp_match_can_redo (QpMatch *self)
{
  return qp_edit_history_can_redo (self->history) || !qp_record_is_at_end (self->record);
}

static void
retrace (QpMatch *self, guint index)
{
  int moves = (int) index - (int) qp_record_get_cursor (self->record);

  qp_edit_history_note_moves (self->history, moves != 0 ? moves : -1,
                              FALSE); /* a resignation counts as one */
  qp_record_seek (self->record, index);
  self->paused = self->held || !has_people (self);
  self->resumed = self->timed_node = NULL;
  if (qp_match_is_own_game (self) && !self->editing)
    qp_match_write_outcome (self);
  qp_match_settle (self, QP_CHANGE_RETRACED | (qp_match_is_own_game (self) ? QP_CHANGE_RECORD : 0));
}

static void
return_to (QpMatch *self, QpNode *node)
{
  qp_record_reload (self->record, node);
  qp_match_arrive (self, QP_CHANGE_RECORD | QP_CHANGE_EDITED);
}

/* Moves that were counted may since have been left by other means, so that none can be taken back.
 */
void
qp_match_undo (QpMatch *self)
{
  gboolean resigned = is_given_up (self) && !self->editing;

  if (qp_match_wish (self, QP_WISH_UNDO, 0))
    return;
  if (!resigned && find_last_decision (self) == 0)
    qp_edit_history_forget_moves (self->history);
  if (qp_edit_history_can_undo (self->history))
    {
      return_to (self, qp_edit_history_undo (self->history));
      return;
    }
  if (!resigned && find_last_decision (self) == 0)
    return;

  if (qp_match_is_own_game (self) && !self->editing && qp_record_is_at_main_end (self->record))
    {
      qp_props_set (get_root (self), "RE", NULL);
      qp_score_erase (&get_node (self)->props);
    }
  retrace (self, resigned ? qp_record_get_cursor (self->record) : find_last_decision (self) - 1);
}

void
qp_match_redo (QpMatch *self)
{
  guint index = qp_record_get_cursor (self->record) + 1;

  if (qp_edit_history_can_redo (self->history))
    {
      return_to (self, qp_edit_history_redo (self->history));
      return;
    }
  if (qp_record_is_at_end (self->record))
    return;

  while (index + 1 < qp_record_get_length (self->record) && !is_decision (self, index + 1))
    index++;
  retrace (self, index);
}

void
qp_match_arrive (QpMatch *self, QpChange change)
{
  self->paused = self->held || !has_people (self) || !qp_record_is_at_end (self->record);
  qp_match_settle (self, change);
}

void
qp_match_seek (QpMatch *self, guint index)
{
  if (MIN (index, qp_record_get_length (self->record) - 1) == qp_record_get_cursor (self->record))
    return;

  qp_record_seek (self->record, index);
  qp_match_arrive (self, 0);
}

/* The end of a variation is no place for the computer to play on unasked. */
void
qp_match_go_to (QpMatch *self, QpNode *node)
{
  qp_record_go_to (self->record, node);
  self->paused = self->held || !has_people (self) || !qp_record_is_at_main_end (self->record);
  qp_match_settle (self, 0);
}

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

  for (QpNode *node = get_node (self); node->parent != NULL; node = node->parent, depth++)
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
  guint index = qp_record_get_cursor (self->record);
  const QpNode *child;

  do
    {
      if (direction < 0 ? index == 0 : index + 1 == qp_record_get_length (self->record))
        break;
      index = direction < 0 ? index - 1 : index + 1;
      child = qp_record_get_step (self->record, index)->node->child;
    }
  while (child == NULL || child->sibling == NULL);
  qp_match_seek (self, index);
}

void
qp_match_leave_variation (QpMatch *self)
{
  QpNode *fork = NULL;

  for (QpNode *node = get_node (self); node->parent != NULL; node = node->parent)
    if (node->parent->child != node)
      fork = node->parent;
  if (fork == NULL)
    return;

  qp_record_go_to (self->record, fork->child);
  qp_match_go_to (self, fork);
}
