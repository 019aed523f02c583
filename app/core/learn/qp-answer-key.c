#include "qp-answer-key.h"

#include "qp-problem.h"
#include "qp-verdict.h"

void
qp_answer_key_init (QpAnswerKey *self, const QpRecord *record, QpPuzzleKind kind)
{
  const QpGame *game = qp_record_get_game (record);
  const QpProps *root = qp_record_get_root (record);
  gboolean has_task = qp_props_get (root, "QP") != NULL;
  gboolean has_author = kind == QP_PUZZLE_PROBLEM || kind == QP_PUZZLE_LESSON;

  *self = (QpAnswerKey){ kind, qp_collection_ref (qp_record_get_collection (record)),
                         qp_record_get_step (record, 0)->node, qp_record_get_current (record)->node,
                         QP_GOAL_GOOD_MOVE };
  if (!has_author)
    return;

  self->has_goal = game->study->prove != NULL && qp_props_get (root, "QS") != NULL;
  self->goal = self->has_goal || qp_answer_key_find_sequel (self, self->start) != NULL
                 ? QP_GOAL_PROOF
                 : QP_GOAL_PROBLEM;
  self->provable =
    self->has_goal || (game->scoring == NULL && (has_task || kind == QP_PUZZLE_PROBLEM));
  self->plays_out = kind == QP_PUZZLE_PROBLEM && has_task && self->provable;
}

void
qp_answer_key_clear (QpAnswerKey *self)
{
  g_clear_pointer (&self->collection, qp_collection_unref);
}

const QpNode *
qp_answer_key_find_sequel (const QpAnswerKey *self, const QpNode *place)
{
  if (place == NULL || self->kind == QP_PUZZLE_RETRY)
    return NULL;
  if (self->kind != QP_PUZZLE_GUESS)
    return qp_problem_find_right (self->start, place);

  do
    place = place->child;
  while (place != NULL && !qp_problem_is_play (place));
  return place;
}

const QpNode *
qp_answer_key_find_best (const QpAnswerKey *self, const QpNode *place)
{
  return self->kind == QP_PUZZLE_RETRY && place == self->start && place->child != NULL
           ? qp_verdict_find_better (place->child)
           : qp_answer_key_find_sequel (self, place);
}

QpMove
qp_answer_key_read_move (const QpGame *game, const QpPosition *position, const QpNode *node)
{
  const char *value = qp_node_get_move (node), *declared = qp_props_get (&node->props, "QD");

  if (value != NULL)
    return game->notation->move_from_sgf (position, value, NULL);
  return declared != NULL ? game->notation->parse_move (position, declared, NULL) : QP_MOVE_NONE;
}

const QpNode *
qp_answer_key_find_played (const QpAnswerKey *self, const QpNode *place, const QpRecord *played)
{
  const QpStep *step = qp_record_get_current (played);
  g_auto (QpOwnedPosition) before =
    qp_record_get_position_before (played, qp_record_get_cursor (played));
  gboolean guessing = self->kind == QP_PUZZLE_GUESS;
  const QpNode *node = guessing        ? qp_answer_key_find_sequel (self, place)
                       : place != NULL ? place->child
                                       : NULL;

  while (node != NULL
         && qp_answer_key_read_move (before.game, before.position, node)
              != (step->move ?: step->declaration))
    node = guessing ? NULL : node->sibling;
  return node;
}

static QpAttempt
rule_on_retry (const QpAnswerKey *self, const QpNode *node)
{
  const QpNode *better = qp_answer_key_find_best (self, self->start);

  if (node == NULL || better == NULL)
    return QP_ATTEMPT_NO_WIN;
  return node == self->start->child ? QP_ATTEMPT_WRONG
         : node == better           ? QP_ATTEMPT_RIGHT
                                    : QP_ATTEMPT_NO_WIN;
}

QpAttempt
qp_answer_key_rule (const QpAnswerKey *self, const QpNode *node)
{
  if (self->kind == QP_PUZZLE_GUESS)
    return node != NULL ? QP_ATTEMPT_RIGHT : QP_ATTEMPT_WRONG;
  if (self->kind == QP_PUZZLE_RETRY)
    return rule_on_retry (self, node);
  if (qp_answer_key_find_sequel (self, self->start) == NULL)
    return QP_ATTEMPT_NO_WIN;
  if (node != NULL && qp_problem_is_right (self->start, node))
    return QP_ATTEMPT_RIGHT;
  if (self->kind == QP_PUZZLE_LESSON || (node != NULL && qp_problem_is_marked (self->start)))
    return QP_ATTEMPT_WRONG;
  return self->plays_out ? QP_ATTEMPT_NO_WIN : QP_ATTEMPT_UNLISTED;
}

gboolean
qp_answer_key_needs_judge (const QpAnswerKey *self, const QpNode *node, QpAttempt attempt)
{
  if (attempt == QP_ATTEMPT_RIGHT)
    return self->plays_out
           && qp_answer_key_find_sequel (self, qp_answer_key_find_sequel (self, node)) == NULL;
  return attempt == QP_ATTEMPT_NO_WIN
         || (self->provable && (self->kind == QP_PUZZLE_PROBLEM || node == NULL));
}
