/* Sets of problems: a game's own, and those that people keep in files. */
#include "qp-import.h"
#include "qp-problem.h"
#include "qp-sgf.h"

#include <glib/gi18n.h>

#define MAX_DEPTH 8 /* of a problem among volumes and chapters */
#define MAX_CHECKED_NODES 2000

QpCollection *
qp_problem_load_text (const QpGame *game, const char *(*get_text) (gsize *size))
{
  gsize size = 0;
  const char *text = get_text != NULL ? get_text (&size) : NULL;
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, size);

  return size > 0
           ? qp_import_collection (qp_registry_get_default (), bytes,
                                   &(QpImportHints){ game, "UTF-8", .format = &qp_sgf_format },
                                   NULL, NULL)
           : NULL;
}

QpCollection *
qp_problem_load_set (const QpGame *game)
{
  return qp_problem_load_text (game, game->study->get_puzzles);
}

QpRecord *
qp_problem_open (QpCollection *set, guint index, GError **error)
{
  QpRecord *record = qp_record_open (set, index, NULL, error);
  guint start = 0;

  if (record == NULL)
    return NULL;

  while (start + 1 < qp_record_get_length (record)
         && !qp_problem_is_play (qp_record_get_step (record, start + 1)->node))
    start++;
  qp_record_seek (record, start);
  return record;
}

/* Whether the move of @node can be made at the cursor of @record, in its turn. */
static gboolean
check_move (const QpRecord *record, const QpNode *node, GError **error)
{
  const QpGame *game = qp_record_get_game (record);
  g_auto (QpOwnedPosition) now = qp_owned_position_copy (game, qp_record_get_position (record));
  const char *value = qp_node_get_move (node);
  QpSide mover = qp_record_get_mover (record, node);
  QpMove move =
    value != NULL
      ? game->notation->move_from_sgf (now.position, value, error)
      : game->notation->parse_move (now.position, qp_props_get (&node->props, "QD"), error);

  if (move != QP_MOVE_NONE && value != NULL && mover != game->rules->get_turn (now.position))
    qp_set_error (error, QP_ERROR_ILLEGAL, _ ("It cannot be played by %s here"),
                  qp_game_get_side_name (game, mover));
  else if (move != QP_MOVE_NONE && qp_game_play (game, now.position, move, error))
    return TRUE;

  g_prefix_error (error, "[%s]: ", value ?: qp_props_get (&node->props, "QD"));
  return FALSE;
}

gboolean
qp_problem_check (QpRecord *record, GError **error)
{
  QpNode *start = qp_record_get_current (record)->node;
  guint n_nodes = 0, n_plays = 0;

  for (QpNode *node = start->child; node != NULL; node = qp_node_next_within (node, start))
    {
      if (++n_nodes > MAX_CHECKED_NODES)
        return qp_fail (error, QP_ERROR_LIMIT, _ ("It has more than %d moves"), MAX_CHECKED_NODES);
      if (!qp_problem_is_play (node))
        continue;

      n_plays += node->parent == start;
      qp_record_go_to (record, node->parent);
      if (!check_move (record, node, error))
        return FALSE;
    }
  return n_plays == 0 || qp_problem_find_right (start, start) != NULL
         || qp_fail (error, QP_ERROR_INVALID, _ ("Every line is marked as wrong"));
}

static gboolean
is_empty (const QpNode *node)
{
  return !qp_problem_is_play (node) && !qp_grid_has_setup (&node->props);
}

/* Whether the variations of @node lead to positions of their own, and none to a move. */
static gboolean
holds_problems (const QpNode *node, int depth)
{
  gboolean found = FALSE;

  for (const QpNode *child = node->child; child != NULL && depth < MAX_DEPTH;
       child = child->sibling)
    if (qp_node_get_move (child) != NULL)
      return FALSE;
    else
      found = found || !is_empty (child) || holds_problems (child, depth + 1);
  return found;
}

/* Copies the way from the root to @node, and returns its end. A comment on the way is about the
 * whole set. */
static QpNode *
copy_path (const QpNode *node)
{
  QpNode *copy = qp_node_new (node->parent != NULL ? copy_path (node->parent) : NULL);

  qp_props_add_all (&copy->props, &node->props);
  qp_props_set (&copy->props, "C", NULL);
  return copy;
}

static QpNode *
find_root (QpNode *node)
{
  while (node->parent != NULL)
    node = node->parent;
  return node;
}

/* Moves the problems among the variations of @shelf to trees of their own. */
static void
gather (QpNode *shelf, int depth, GPtrArray *roots)
{
  while (shelf->child != NULL)
    {
      QpNode *node = shelf->child;
      gboolean is_shelf =
        holds_problems (node, depth + 1) && (is_empty (node) || node->child->sibling != NULL);

      if (is_shelf)
        gather (node, depth + 1, roots);
      if (is_shelf || is_empty (node))
        {
          qp_node_move (node, NULL, 0);
          qp_node_free (node);
        }
      else
        {
          qp_node_move (node, copy_path (shelf), 0);
          g_ptr_array_add (roots, find_root (node));
        }
    }
}

/* Some authors head each line with a node that only names it. Its words go to the moves. */
static void
drop_headings (QpNode *root)
{
  for (QpNode *node = root; node != NULL; node = qp_node_next (node))
    for (QpNode *child = node->child, *next; child != NULL; child = next)
      {
        next = child->sibling;
        if (!is_empty (child) || child->child == NULL
            || (qp_node_get_move (node) == NULL && node->child->sibling == NULL))
          continue;

        next = child->child;
        for (guint place = qp_node_get_place (child); child->child != NULL; place++)
          {
            qp_props_add_all (&child->child->props, &child->props);
            qp_props_join_repeats (&child->child->props);
            qp_node_move (child->child, node, place);
          }
        qp_node_move (child, NULL, 0);
        qp_node_free (child);
      }
}

void
qp_problem_tidy_set (QpCollection *set)
{
  gsize n_trees;
  g_autofree QpNode **trees = (QpNode **) g_ptr_array_steal (set->roots, &n_trees);

  for (gsize i = 0; i < n_trees; i++)
    {
      QpNode *shelf = trees[i];
      int depth = 0;

      for (; holds_problems (shelf, depth) && shelf->child->sibling == NULL; depth++)
        shelf = shelf->child;
      if (holds_problems (shelf, depth))
        {
          gather (shelf, depth, set->roots);
          qp_node_free (trees[i]);
        }
      else
        g_ptr_array_add (set->roots, trees[i]);
    }
  for (guint i = 0; i < set->roots->len; i++)
    drop_headings (set->roots->pdata[i]);
}
