#include "qp-merge.h"

#include "qp-import.h"
#include "qp-markup.h"
#include "qp-repertoire.h"
#include "qp-sgf.h"
#include "qp-transform.h"
#include "qp-tree-walk.h"
#include "qp-verdict.h"
#include "qp-words.h"

#include <glib/gi18n.h>

#define SETUP_IDS "AB AW AE PL FEN"
#define NOTE_IDS "N TE BM DO IT GB GW DM UC HO V VW WV"

enum
{
  N_SAMPLED = 64,   /* games, to find the usual start */
  MAX_NAMES = 1000, /* bytes of comment, past which no more games are named in it */
};

typedef struct
{
  QpMerge *merge;
  QpRecord *tree;
  const QpRecord *source;
  QpEditHistory *history;
} Graft;

/* Where a node of the source has come to lie. */
typedef struct
{
  QpNode *node;
  QpSymmetry symmetry; /* from the source to the tree */
  guint others;        /* a bit for each symmetry that gives the same position there */
  gboolean is_main;
} Place;

static char *
describe_setup (const QpProps *props)
{
  GString *text = g_string_new (NULL);
  const char *id, *value;

  for (gsize cursor = 0; qp_props_next (props, &cursor, &id, &value);)
    if (qp_is_among_words (SETUP_IDS, id))
      g_string_append_printf (text, "%s[%s]", id, value);
  return g_string_free (text, FALSE);
}

/* Whether @node leaves the position as it is. */
static gboolean
is_blank (const QpNode *node)
{
  return qp_node_get_move (node) == NULL && !qp_grid_has_setup (&node->props)
         && qp_props_get (&node->props, "FEN") == NULL;
}

static gboolean
is_same (const Graft *self, const QpNode *a, const QpNode *b)
{
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  return qp_node_get_mover (a) == qp_node_get_mover (b)
         && qp_record_read_move (self->tree, a) == qp_record_read_move (self->tree, b)
         && g_str_equal (first = describe_setup (&a->props), second = describe_setup (&b->props));
}

/* The node after @top that does what @wanted does, looking past any that do nothing. */
static QpNode *
find_same (const Graft *self, QpNode *top, const QpNode *wanted)
{
  for (QpNode *node = top->child; node != NULL;)
    {
      if (is_same (self, node, wanted))
        return node;
      if (is_blank (node) && node->child != NULL)
        {
          node = node->child;
          continue;
        }
      while (node->sibling == NULL && node->parent != top)
        node = node->parent;
      node = node->sibling;
    }
  return NULL;
}

/* A node that is not yet in the tree: it has a parent only so that its move counts as one. */
static void
map_node (const Graft *self, QpSymmetry symmetry, const QpNode *node, QpNode *mapped)
{
  qp_props_clear (&mapped->props);
  mapped->parent = node->parent;
  qp_transform_props (self->tree, symmetry, &node->props, &mapped->props);
}

static void
add_child (const Graft *self, Place *place, const QpNode *mapped)
{
  const char *id, *value;

  place->node = qp_node_new (place->node);
  for (gsize cursor = 0; qp_props_next (&mapped->props, &cursor, &id, &value);)
    if (qp_is_among_words ("B W " SETUP_IDS, id))
      qp_props_add (&place->node->props, id, value);
  if (self->history != NULL)
    qp_edit_history_note_added (self->history, place->node);
  self->merge->n_moves += qp_node_get_move (mapped) != NULL;
}

/* Takes @place on to the tree's node for @node, which @mapped becomes. */
static void
advance (const Graft *self, Place *place, const QpNode *node, QpNode *mapped)
{
  for (int i = 0; i < QP_N_SYMMETRIES; i++)
    {
      QpSymmetry symmetry = place->symmetry ^ (QpSymmetry) i;
      QpNode *same;

      if (i > 0 && (place->others >> symmetry & 1) == 0)
        continue;
      map_node (self, symmetry, node, mapped);
      if ((same = find_same (self, place->node, mapped)) != NULL)
        {
          place->node = same;
          place->symmetry = symmetry;
          return;
        }
    }
  map_node (self, place->symmetry, node, mapped);
  add_child (self, place, mapped);
}

static void
add_value (const Graft *self, QpNode *node, const char *id, const char *value, gboolean replaces)
{
  QpProps values = { 0 };
  const char *key, *old;

  for (gsize cursor = 0; !replaces && qp_props_next (&node->props, &cursor, &key, &old);)
    if (g_str_equal (key, id))
      qp_props_add (&values, id, old);
  qp_props_add (&values, id, value);
  if (self->history != NULL)
    qp_edit_history_trade (self->history, node, id, &values);
  else
    qp_props_trade (&node->props, id, &values, &(guint){ G_MAXUINT });
  qp_props_clear (&values);
}

static void
add_comment (const Graft *self, QpNode *node, const char *text)
{
  const char *old = qp_props_get (&node->props, "C");
  g_autofree char *both = old != NULL ? g_strjoin ("\n", old, text, NULL) : g_strdup (text);

  if (strstr (old ?: "", text) == NULL)
    add_value (self, node, "C", both, TRUE);
}

/* A review is of one game, so its remark stays behind. The tree's own marks and judgements hold. */
static void
add_notes (const Graft *self, QpNode *node, const QpNode *mapped)
{
  gboolean is_marked = qp_markup_is_on (&node->props), by_review = qp_verdict_read (mapped).marked;
  const char *id, *value;

  for (gsize cursor = 0; qp_props_next (&mapped->props, &cursor, &id, &value);)
    if (g_str_equal (id, "C"))
      {
        g_autofree char *text = qp_verdict_get_authors_comment (mapped);

        add_comment (self, node, g_strstrip (text));
      }
    else if (g_strv_contains (qp_markup_ids, id)
               ? !is_marked
               : qp_is_among_words (NOTE_IDS, id) && qp_props_get (&node->props, id) == NULL
                   && node->parent != NULL && !(by_review && qp_is_among_words ("BM DO", id)))
      add_value (self, node, id, value, FALSE);
}

static void
name_game (const Graft *self, QpNode *node)
{
  const QpProps *root = qp_record_get_root (self->source);
  const char *first = qp_record_get_player (self->source, QP_SIDE_FIRST),
             *second = qp_record_get_player (self->source, QP_SIDE_SECOND);
  g_autoptr (GString) name = g_string_new (NULL);

  if (first == NULL || second == NULL
      || strlen (qp_props_get (&node->props, "C") ?: "") > MAX_NAMES)
    return;

  g_string_printf (name, "%s – %s", first, second);
  for (const char *const *id = (const char *[]){ "DT", "RE", NULL }; *id != NULL; id++)
    if (qp_props_get (root, *id) != NULL)
      g_string_append_printf (name, " · %s", qp_props_get (root, *id));
  add_comment (self, node, name->str);
}

static gboolean
visit (const QpStep *step, const QpPosition *position, gpointer state, gpointer data)
{
  const Graft *self = data;
  const QpNode *node = step->node;
  Place *place = state;
  gboolean goes_on = step->number < self->merge->depth || self->merge->depth == 0;
  QpNode mapped = { NULL };

  if (node->parent != NULL && !is_blank (node))
    advance (self, place, node, &mapped);
  else
    map_node (self, place->symmetry, node, &mapped);
  add_notes (self, place->node, &mapped);
  qp_props_clear (&mapped.props);

  place->is_main &= node->parent == NULL || node->parent->child == node;
  if (place->is_main && step->number > 0 && (!goes_on || node->child == NULL))
    name_game (self, place->node);

  /* Most of a game lies past the end of the tree, where no other orientation can help. */
  place->others = 0;
  if (place->node->child != NULL)
    {
      QpKeys keys = qp_game_get_keys (qp_record_get_game (self->tree), position);

      place->others = qp_keys_find_alike (&keys, keys.by_symmetry[place->symmetry]);
    }
  return goes_on && self->merge->n_moves < QP_MAX_NODES;
}

static QpKeys
get_start_keys (const QpRecord *record)
{
  g_auto (QpOwnedPosition) start = qp_record_get_position_after (record, 0);

  return qp_game_get_keys (start.game, start.position);
}

void
qp_merge_record (QpMerge *self, QpRecord *tree, const QpRecord *source, QpEditHistory *history)
{
  QpKeys keys = get_start_keys (source);
  guint alike = qp_keys_find_alike (&keys, get_start_keys (tree).by_symmetry[QP_SYMMETRY_NONE]);
  Place root = { qp_record_get_step (tree, 0)->node, (QpSymmetry) g_bit_nth_lsf (alike, -1),
                 .is_main = TRUE };

  self->n_games += alike != 0;
  self->n_passed_over += alike == 0;
  if (alike != 0)
    qp_tree_walk (source, &root, sizeof root, visit, &(Graft){ self, tree, source, history });
}

QpRecord *
qp_merge_start_tree (QpCollection *collection, GError **error)
{
  guint64 starts[N_SAMPLED] = { 0 };
  guint best = 0, most = 0;
  g_autoptr (QpRecord) usual = NULL;

  for (guint i = 0; i < MIN (collection->roots->len, N_SAMPLED); i++)
    {
      g_autoptr (QpRecord) record = qp_record_open (collection, i, NULL, NULL);
      guint count = 0;
      QpKeys keys;

      if (record == NULL)
        continue;
      keys = get_start_keys (record);
      starts[i] = keys.by_symmetry[qp_keys_find_least (&keys)];
      for (guint k = 0; k <= i; k++)
        count += starts[k] == starts[i];
      best = count > most && starts[i] != starts[best] ? i : best;
      most = MAX (most, count);
    }

  usual = qp_record_open (collection, best, NULL, error);
  return usual != NULL ? qp_repertoire_new_record (usual, 0) : NULL;
}

gboolean
qp_merge_collection (QpMerge *self, QpRecord *tree, QpCollection *collection,
                     GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < collection->roots->len && self->n_moves < QP_MAX_NODES; i++)
    {
      g_autoptr (QpRecord) source = qp_record_open (collection, i, cancellable, NULL);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (source != NULL)
        qp_merge_record (self, tree, source, NULL);
      self->n_passed_over += source == NULL;
    }

  qp_record_reload (tree, qp_record_get_step (tree, 0)->node);
  return self->n_moves < QP_MAX_NODES
         || qp_fail (error, QP_ERROR_LIMIT,
                     _ ("The tree would have over %d moves: take fewer of each game"),
                     QP_MAX_NODES);
}

typedef struct
{
  QpMerge merge;
  QpRecord *tree;
  QpCollection *collection;
  GBytes *sgf;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->tree, qp_record_free);
  g_clear_pointer (&job->collection, qp_collection_unref);
  g_bytes_unref (job->sgf);
  g_free (job);
}

static void
merge_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (job->collection == NULL)
    job->collection =
      qp_import_collection (qp_registry_get_default (), job->sgf, NULL, cancellable, &error);
  if (job->collection != NULL && job->tree == NULL)
    job->tree = qp_merge_start_tree (job->collection, &error);

  if (job->collection != NULL && job->tree != NULL
      && qp_merge_collection (&job->merge, job->tree, job->collection, cancellable, &error))
    g_task_return_pointer (task, g_steal_pointer (&job->tree), (GDestroyNotify) qp_record_free);
  else
    g_task_return_error (task, error);
}

void
qp_merge_async (QpRecord *tree, QpCollection *collection, GBytes *sgf, guint depth,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Job job = { { depth },
              tree,
              collection != NULL ? qp_collection_ref (collection) : NULL,
              sgf != NULL ? g_bytes_ref (sgf) : NULL };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_task_run_in_thread (task, merge_in_thread);
}

QpRecord *
qp_merge_finish (GAsyncResult *result, QpMerge *merge, GError **error)
{
  *merge = ((const Job *) g_task_get_task_data (G_TASK (result)))->merge;
  return g_task_propagate_pointer (G_TASK (result), error);
}
