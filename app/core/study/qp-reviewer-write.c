/* Writes a reviewer's findings into a record, in place of those of any earlier review. */
#include "qp-edit.h"
#include "qp-reviewer-private.h"

#include <glib/gi18n.h>

#define VARIATION_LENGTH 9 /* plies, unless it is a forced win */

static void
add_variation (QpEditHistory *history, const QpReviewStep *step)
{
  const QpGame *game = step->after.history->end.game;
  const QpCandidate *best = &step->after.opinion.best;
  g_auto (QpOwnedPosition) line = qp_owned_position_copy (game, step->after.history->end.position);
  QpNode *top = NULL, *node = NULL;

  for (int i = 0; i < best->length && (i < VARIATION_LENGTH || best->mate > 0)
                  && !qp_game_is_declaration (game, line.position, best->line[i]);
       i++)
    {
      g_autofree char *value = game->notation->move_to_sgf (line.position, best->line[i]);

      for (const QpNode *child = step->original->child; i == 0 && child != NULL;
           child = child->sibling)
        if (g_strcmp0 (qp_node_get_move (child), value) == 0)
          return;

      node = qp_node_new (node != NULL ? node : step->original);
      top = top != NULL ? top : node;
      qp_props_add (&node->props, game->identity->sides[game->rules->get_turn (line.position)].sgf,
                    value);
      qp_game_play (game, line.position, best->line[i], NULL);
    }
  if (top == NULL)
    return;

  qp_props_add (&top->props, "C", _ ("The better line."));
  qp_edit_history_note_added (history, top);
}

static gboolean
is_unchanged (const QpReviewer *self, const QpRecord *record)
{
  const QpNode *node = qp_record_get_step (record, 0)->node;

  for (guint i = 0; i < self->n_steps; i++, node = node->child)
    {
      while (node != NULL && node != self->steps[i].original)
        node = node->sibling;
      if (node == NULL
          || g_strcmp0 (qp_node_get_move (node),
                        qp_node_get_move (qp_record_get_step (self->line, i)->node))
               != 0)
        return FALSE;
    }
  return TRUE;
}

gboolean
qp_reviewer_write (QpReviewer *self, QpRecord *record, GError **error)
{
  QpEditHistory *history =
    qp_collection_get_history (qp_record_get_collection (record), qp_record_get_index (record));
  const QpReview *review = self->review;

  if (!is_unchanged (self, record))
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("The game was changed while it was being reviewed"));

  qp_edit_history_begin (history, qp_record_get_current (record)->node, NULL);
  for (guint i = 0; i < self->n_steps; i++)
    qp_verdict_write (g_array_index (review->verdicts, QpVerdict, i), self->steps[i].remark,
                      self->steps[i].original, history);
  for (int i = 0; i < review->n_turning_points; i++)
    add_variation (history, &self->steps[review->turning_points[i] - 1]);
  qp_edit_history_end (history, qp_record_get_current (record)->node);
  return TRUE;
}

gboolean
qp_reviewer_annotate (QpReviewer *self, QpMatch *match, GError **error)
{
  if (!qp_reviewer_write (self, qp_match_get_record (match), error))
    return FALSE;

  qp_edit_note_annotated (match);
  return TRUE;
}
