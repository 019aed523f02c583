/* Writes a reviewer's findings into a record, in place of those of any earlier review. */
#include "qp-edit.h"
#include "qp-reviewer-private.h"

#include <glib/gi18n.h>

#define VARIATION_LENGTH 9 /* plies, unless it is a forced win */

/* What the record's author wrote stays. @remark may be NULL. */
static void
write_remark (QpEditHistory *history, QpNode *node, const char *remark)
{
  const char *old = qp_props_get (&node->props, "C");
  g_auto (GStrv) lines = g_strsplit (old != NULL ? old : "", "\n", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *line = g_strconcat (QP_REVIEW_PREFIX, remark, NULL);
  g_auto (GStrv) kept = NULL;
  g_autofree char *comment = NULL;

  for (int i = 0; lines[i] != NULL; i++)
    if (!g_str_has_prefix (lines[i], QP_REVIEW_PREFIX) || qp_props_get (&node->props, "QE") == NULL)
      g_strv_builder_add (builder, lines[i]);
  if (remark != NULL)
    g_strv_builder_add (builder, line);
  kept = g_strv_builder_end (builder);
  comment = g_strjoinv ("\n", kept);
  if (!g_str_equal (comment, old != NULL ? old : ""))
    qp_edit_history_set (history, node, "C", *comment != '\0' ? comment : NULL);
}

/* An author's own judgement of the move stays too. */
static void
write_verdict (QpEditHistory *history, QpNode *node, QpVerdict verdict)
{
  QpGrade grade = qp_grade_from_loss (verdict.loss);
  g_autofree char *value = NULL;

  if (qp_verdict_read (node).marked)
    {
      qp_edit_history_set (history, node, "BM", NULL);
      qp_edit_history_set (history, node, "DO", NULL);
    }
  verdict.marked = grade >= QP_GRADE_INACCURACY;
  for (const char *const *id = (const char *[]){ "BM", "DO", "TE", "IT", NULL }; *id != NULL; id++)
    verdict.marked &= qp_props_get (&node->props, *id) == NULL;
  if (verdict.marked)
    qp_edit_history_set (history, node, grade == QP_GRADE_INACCURACY ? "DO" : "BM",
                         grade == QP_GRADE_INACCURACY ? ""
                         : grade == QP_GRADE_MISTAKE  ? "1"
                                                      : "2");
  qp_edit_history_set (history, node, "QE", value = qp_verdict_format (verdict));
}

static char *
describe_mistake (const QpReviewer *self, guint step)
{
  const QpStation *before = &self->stations[step - 1];
  QpOwnedPosition held = before->history->end;
  g_autofree char *reason =
    qp_grade_explain (held.game, held.position, &before->opinion,
                      qp_record_get_step (self->line, step)->move, &self->stations[step].opinion);
  g_autofree char *better =
    qp_game_label_move (held.game, held.position, before->opinion.best.line[0], NULL);

  return g_strdup_printf (_ ("%s Better is %s."), reason, better);
}

static void
add_variation (QpEditHistory *history, const QpStation *station)
{
  const QpGame *game = station->history->end.game;
  const QpCandidate *best = &station->opinion.best;
  g_auto (QpOwnedPosition) line = qp_owned_position_copy (game, station->history->end.position);
  QpNode *top = NULL, *node = NULL;

  for (int i = 0; i < best->length && (i < VARIATION_LENGTH || best->mate > 0)
                  && !qp_game_is_declaration (game, line.position, best->line[i]);
       i++)
    {
      g_autofree char *value = game->notation->move_to_sgf (line.position, best->line[i]);

      for (const QpNode *child = station->original->child; i == 0 && child != NULL;
           child = child->sibling)
        if (g_strcmp0 (qp_node_get_move (child), value) == 0)
          return;

      node = qp_node_new (node != NULL ? node : station->original);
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

  for (guint i = 0; i < self->n_stations; i++, node = node->child)
    {
      while (node != NULL && node != self->stations[i].original)
        node = node->sibling;
      if (node == NULL
          || g_strcmp0 (qp_node_get_move (node),
                        qp_node_get_move (qp_record_get_step (self->line, i)->node))
               != 0)
        return FALSE;
    }
  return TRUE;
}

static QpReview *
sum_up (const QpReviewer *self)
{
  GArray *verdicts = g_array_new (FALSE, FALSE, sizeof (QpVerdict));

  for (guint i = 0; i < self->n_stations; i++)
    {
      double loss = qp_reviewer_get_loss (self, i);
      QpVerdict verdict = { qp_opinion_get_winrate (&self->stations[i].opinion, QP_SIDE_FIRST),
                            loss >= 0 ? (int) (loss * 1000 + 1e-6) / 1000.0 : -1 };

      g_array_append_val (verdicts, verdict);
    }
  return qp_review_new (self->line, verdicts);
}

gboolean
qp_reviewer_write (QpReviewer *self, QpRecord *record, GError **error)
{
  QpEditHistory *history =
    qp_collection_get_history (qp_record_get_collection (record), qp_record_get_index (record));
  g_autoptr (QpReview) review = sum_up (self);

  if (!is_unchanged (self, record))
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("The game was changed while it was being reviewed"));

  qp_edit_history_begin (history, qp_record_get_current (record)->node, NULL);
  for (guint i = 0; i < self->n_stations; i++)
    {
      QpVerdict verdict = g_array_index (review->verdicts, QpVerdict, i);
      g_autofree char *remark =
        i == 0 ? qp_review_describe_accuracy (review, qp_record_get_game (record))
        : qp_grade_from_loss (verdict.loss) >= QP_GRADE_INACCURACY ? describe_mistake (self, i)
                                                                   : NULL;

      write_remark (history, self->stations[i].original, remark);
      write_verdict (history, self->stations[i].original, verdict);
    }
  for (int i = 0; i < review->n_turning_points; i++)
    add_variation (history, &self->stations[review->turning_points[i] - 1]);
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
