#include "qp-problem.h"

#include "qp-import.h"
#include "qp-sgf.h"

#define ID_LENGTH 12

QpCollection *
qp_problem_load_set (const QpGame *game)
{
  gsize size = 0;
  const char *text = game->study->get_puzzles != NULL ? game->study->get_puzzles (&size) : NULL;
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, size);

  return size > 0
           ? qp_import_collection (qp_registry_get_default (), bytes,
                                   &(QpImportHints){ game, "UTF-8", .format = &qp_sgf_format },
                                   NULL, NULL)
           : NULL;
}

char *
qp_problem_get_id (const QpNode *root)
{
  static const char *const incidental[] = { "AP", "C",  "CA", "DT", "FF", "GN",
                                            "QC", "QE", "QK", "QL", "QN", NULL };
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA1);
  const char *id, *value;

  for (const QpNode *node = root; node != NULL && qp_node_get_move (node) == NULL;
       node = node->child)
    for (gsize cursor = 0; qp_props_next (&node->props, &cursor, &id, &value);)
      if (!g_strv_contains (incidental, id))
        {
          g_checksum_update (checksum, (const guchar *) id, -1);
          g_checksum_update (checksum, (const guchar *) value, -1);
        }
  return g_strndup (g_checksum_get_string (checksum), ID_LENGTH);
}

const char *
qp_problem_get_task (const QpGame *game, const QpNode *root)
{
  for (const QpChoice *theme = game->study->themes; theme != NULL && theme->id != NULL; theme++)
    if (g_strcmp0 (qp_props_get (&root->props, "QP"), theme->id) == 0)
      return qp_game_translate (game, theme->label);
  return NULL;
}

int
qp_problem_get_grade (const QpNode *root)
{
  double grade;

  return qp_text_to_number (qp_props_get (&root->props, "QN"), &grade) ? (int) CLAMP (grade, 0, 5)
                                                                       : 0;
}

/* Whether the author calls the line that ends at @node right: by TE[], or in its comment. */
static gboolean
is_marked_right (const QpNode *node)
{
  static GRegex *praise;

  if (g_once_init_enter (&praise))
    g_once_init_leave (
      &praise,
      g_regex_new (
        "RIGHT|^\\W*(?i:(?:also )?correct|right\\s*(?:[.!]|$))|(?<![不非])正[解确確]|정해|정답",
        G_REGEX_MULTILINE, 0, NULL));

  for (const char *const *id = (const char *[]){ "C", "N", NULL }; *id != NULL; id++)
    if (qp_props_get (&node->props, *id) != NULL
        && g_regex_match (praise, qp_props_get (&node->props, *id), 0, NULL))
      return TRUE;
  return qp_props_get (&node->props, "TE") != NULL;
}

static gboolean
has_below (const QpNode *top, gboolean (*is_wanted) (const QpNode *node))
{
  for (const QpNode *node = top->child; node != NULL; node = qp_node_next_within (node, top))
    if (is_wanted (node))
      return TRUE;
  return FALSE;
}

static gboolean
is_marked_wrong (const QpNode *node)
{
  return qp_props_get (&node->props, "WV") != NULL;
}

gboolean
qp_problem_is_right (const QpNode *start, const QpNode *node)
{
  if (!has_below (start, is_marked_right))
    {
      if (!has_below (start, is_marked_wrong))
        return node->parent->child == node;
      while (node != start && !is_marked_wrong (node))
        node = node->parent;
      return node == start;
    }
  if (is_marked_right (node) || has_below (node, is_marked_right))
    return TRUE;

  /* Some authors mark only the first move of the right line. */
  for (; node->parent != start && node->parent->child == node
         && !has_below (node->parent, is_marked_right);
       node = node->parent)
    if (is_marked_right (node->parent))
      return TRUE;
  return FALSE;
}

QpNode *
qp_problem_find_right (const QpNode *start, const QpNode *node)
{
  QpNode *child = node->child;

  while (child != NULL && (qp_node_get_move (child) == NULL || !qp_problem_is_right (start, child)))
    child = child->sibling;
  return child;
}
