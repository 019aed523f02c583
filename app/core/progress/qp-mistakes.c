#include "qp-mistakes.h"

#include "qp-followed-game.h"
#include "qp-import.h"
#include "qp-review.h"
#include "qp-sgf.h"
#include "qp-symmetry.h"
#include "qp-words.h"

#include <glib/gi18n.h>

/* With less chance than this, the better move only loses more slowly. */
#define LEAST_CHANCE 0.25

/* What says nothing of the position: remarks and markup, which may give the answer away; a review;
 * and the seats, the clocks and the result. */
#define DROPPED                                                                                    \
  "C N GC AR CR DD LB LN MA SL SQ TR BM DO IT TE QE QK QL QM QR QB QW QC QU QLD TM OT BL WL OB "   \
  "OW RE TB TW"

/* As it was recorded: anyone may have sat down since the game ended. */
static gboolean
was_person (const QpRecord *record, QpSide side)
{
  gboolean is_black = qp_record_get_game (record)->identity->sides[side].sgf[0] == 'B';

  return g_strcmp0 (qp_props_get (qp_record_get_root (record), is_black ? "QB" : "QW"), "0") == 0;
}

QpSide
qp_mistakes_find_side (QpMatch *match, const QpPerson *person)
{
  const QpRecord *record = qp_match_get_record (match);
  gboolean first = qp_person_is_called (person, qp_record_get_player (record, QP_SIDE_FIRST));

  if (first != qp_person_is_called (person, qp_record_get_player (record, QP_SIDE_SECOND)))
    return first ? QP_SIDE_FIRST : QP_SIDE_SECOND;
  if (qp_match_get_own_side (match) != QP_SIDE_NONE)
    return qp_match_get_own_side (match);
  if (!qp_match_is_own_game (match) || !g_str_equal (qp_record_get_person (record), person->id))
    return QP_SIDE_NONE;

  first = was_person (record, QP_SIDE_FIRST);
  if (first == was_person (record, QP_SIDE_SECOND))
    return QP_SIDE_NONE;
  return first ? QP_SIDE_FIRST : QP_SIDE_SECOND;
}

static QpNode *
copy_node (const QpNode *node, QpNode *parent)
{
  QpNode *copy = qp_node_new (parent);
  const char *id, *value;

  for (gsize cursor = 0; qp_props_next (&node->props, &cursor, &id, &value);)
    if (!qp_is_among_words (DROPPED, id))
      qp_props_add (&copy->props, id, value);
  return copy;
}

/* The whole line comes along, since ko, repetition and opening rules go by it. */
static QpMistake
make_mistake (const QpRecord *record, guint step)
{
  const QpNode *played = qp_record_get_step (record, step)->node;
  g_auto (QpOwnedPosition) before = qp_record_get_position_before (record, step);
  QpKeys keys = qp_game_get_keys (before.game, before.position);
  g_autoptr (QpNode) root = copy_node (qp_record_get_step (record, 0)->node, NULL);
  GString *sgf = g_string_new (NULL);
  QpNode *fork = root;

  for (guint i = 1; i < step; i++)
    fork = copy_node (qp_record_get_step (record, i)->node, fork);
  qp_props_set (&copy_node (played, fork)->props, "QE", qp_props_get (&played->props, "QE"));
  qp_props_set (&copy_node (qp_verdict_find_better (played), fork)->props, "QM", "");
  qp_sgf_write (sgf, root);
  return (QpMistake){ g_strdup_printf ("m%016" G_GINT64_MODIFIER "x",
                                       keys.by_symmetry[qp_keys_find_least (&keys)]),
                      g_strchomp (g_string_free (sgf, FALSE)) };
}

/* Points are worth having in a lost game too. */
static gboolean
is_clear (const QpNode *played, QpSide side)
{
  QpVerdict before = qp_verdict_read (played->parent), after = qp_verdict_read (played);
  const QpNode *better = qp_verdict_find_better (played);

  return qp_grade_from_loss (after.loss) >= QP_GRADE_MISTAKE && better != NULL
         && qp_node_get_move (better) != NULL
         && (after.counted
             || (side == QP_SIDE_FIRST ? before.winrate : 1 - before.winrate) >= LEAST_CHANCE);
}

/* Where the line leaves the game as it was played, or its length. */
static guint
find_departure (const QpRecord *record)
{
  guint step = 1;

  while (step < qp_record_get_length (record)
         && qp_node_get_place (qp_record_get_step (record, step)->node) == 0)
    step++;
  return step;
}

static void
clear_mistake (gpointer data)
{
  g_free (((QpMistake *) data)->id);
  g_free (((QpMistake *) data)->sgf);
}

/* An urgent move that is overlooked turn after turn is one mistake. */
GArray *
qp_mistakes_collect (const QpRecord *record, QpSide side)
{
  GArray *mistakes = g_array_new (FALSE, FALSE, sizeof (QpMistake));
  g_autoptr (QpReview) review = qp_review_read (record);
  g_autoptr (GHashTable) answers = g_hash_table_new (g_str_hash, g_str_equal);
  guint end = find_departure (record);

  g_array_set_clear_func (mistakes, clear_mistake);
  for (guint i = 0; review != NULL && i < review->mistakes->len && mistakes->len < QP_MAX_MISTAKES;
       i++)
    {
      guint index = g_array_index (review->mistakes, guint, i);
      const QpStep *step = qp_record_get_step (record, index);

      if (index < end && step->side == side && is_clear (step->node, side)
          && g_hash_table_add (answers,
                               (char *) qp_node_get_move (qp_verdict_find_better (step->node))))
        g_array_append_vals (mistakes, (QpMistake[]){ make_mistake (record, index) }, 1);
    }
  return mistakes;
}

QpRecord *
qp_mistake_open (const QpGame *game, const char *sgf, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (sgf, strlen (sgf));
  g_autoptr (QpRecord) record =
    qp_import_bytes (qp_registry_get_default (), bytes,
                     &(QpImportHints){ game, "UTF-8", .format = &qp_sgf_format }, error);
  guint last = record != NULL ? qp_record_get_length (record) - 1 : 0;

  if (record == NULL)
    return NULL;
  if (qp_verdict_find_better (qp_record_get_step (record, last)->node) == NULL)
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("This position can no longer be set up"));
      return NULL;
    }

  qp_record_seek (record, last - 1);
  return g_steal_pointer (&record);
}
