#include "qp-problem.h"

enum
{
  ID_LENGTH = 12,
  MAX_GRADE = 5,
  TWO_STARS = 1000, /* the lowest rating that has them */
  STAR_WIDTH = 300,
  MAX_RATING = 4000,
};

char *
qp_problem_get_id (const QpNode *root)
{
  static const char *const incidental[] = { "AP", "C",  "CA", "DT", "FF",  "GN",  "QC", "QE",
                                            "QK", "QL", "QN", "QR", "QRT", "QTH", NULL };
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

static const char *
find_label (const QpGame *game, const QpChoice *choices, const char *id)
{
  for (const QpChoice *choice = choices; choice != NULL && choice->id != NULL; choice++)
    if (g_strcmp0 (id, choice->id) == 0)
      return qp_game_translate (game, choice->label);
  return NULL;
}

const char *
qp_problem_get_task (const QpGame *game, const QpNode *root)
{
  return find_label (game, game->study->themes, qp_props_get (&root->props, "QP"));
}

const char *
qp_problem_get_subject (const QpNode *root)
{
  return qp_props_get (&root->props, "QTH") ?: qp_props_get (&root->props, "QP");
}

const char *
qp_problem_name_subject (const QpGame *game, const char *subject)
{
  return find_label (game, game->study->subjects, subject)
           ?: find_label (game, game->study->themes, subject);
}

int
qp_problem_get_rating (const QpNode *root)
{
  double number;

  if (qp_text_to_number (qp_props_get (&root->props, "QRT"), &number) && number >= 1)
    return (int) MIN (number, MAX_RATING);
  if (qp_text_to_number (qp_props_get (&root->props, "QN"), &number) && number >= 1)
    return TWO_STARS + ((int) MIN (number, MAX_GRADE) - 2) * STAR_WIDTH + STAR_WIDTH / 2;
  return 0;
}

int
qp_problem_get_grade (const QpNode *root)
{
  int rating = qp_problem_get_rating (root);

  return rating < TWO_STARS ? rating > 0 : MIN (2 + (rating - TWO_STARS) / STAR_WIDTH, MAX_GRADE);
}

gboolean
qp_problem_is_play (const QpNode *node)
{
  return qp_node_get_move (node) != NULL || qp_props_get (&node->props, "QD") != NULL;
}

static gboolean
says (const QpNode *node, const GRegex *words)
{
  for (const char *const *id = (const char *[]){ "C", "N", NULL }; *id != NULL; id++)
    if (qp_props_get (&node->props, *id) != NULL
        && g_regex_match (words, qp_props_get (&node->props, *id), 0, NULL))
      return TRUE;
  return FALSE;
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
  return says (node, praise) || qp_props_get (&node->props, "TE") != NULL;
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
  static GRegex *blame;

  if (g_once_init_enter (&blame))
    g_once_init_leave (&blame, g_regex_new ("^\\W*(?:(?:wrong|incorrect|failure)\\b|失[败敗]|실패)",
                                            G_REGEX_CASELESS, 0, NULL));
  return says (node, blame) || qp_props_get (&node->props, "WV") != NULL;
}

/* Whether every line from @top meets such a mark. */
static gboolean
always_fails (const QpNode *top)
{
  for (const QpNode *node = top; !is_marked_wrong (node) || node != top;)
    {
      if (!is_marked_wrong (node) && node->child == NULL)
        return FALSE;
      if (!is_marked_wrong (node))
        {
          node = node->child;
          continue;
        }
      while (node != top && node->sibling == NULL)
        node = node->parent;
      if (node == top)
        break;
      node = node->sibling;
    }
  return TRUE;
}

gboolean
qp_problem_is_marked (const QpNode *start)
{
  return has_below (start, is_marked_right) || has_below (start, is_marked_wrong);
}

/* WV[] outweighs any words, which may only mention what would have been right. */
gboolean
qp_problem_is_right (const QpNode *start, const QpNode *node)
{
  for (const QpNode *above = node; above != start; above = above->parent)
    if (qp_props_get (&above->props, "WV") != NULL)
      return FALSE;
  if (!has_below (start, is_marked_right))
    {
      if (!has_below (start, is_marked_wrong))
        return node->parent->child == node;
      for (const QpNode *above = node; above != start; above = above->parent)
        if (is_marked_wrong (above))
          return FALSE;
      return !always_fails (node);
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

  while (child != NULL && (!qp_problem_is_play (child) || !qp_problem_is_right (start, child)))
    child = child->sibling;
  return child;
}

QpSide
qp_problem_read_turn (const QpGame *game, const QpNode *start)
{
  static const char *const wordings[][2] = {
    { "black", "black to [a-z]|[黑黒][方棋]?先|흑선" },
    { "white", "white to [a-z]|白[方棋]?先|백선" },
    { "red", "red to [a-z]|[红紅][方棋]?先" },
  };

  for (const QpNode *node = start; node != NULL; node = node->parent)
    {
      gboolean named[2] = { FALSE };

      if (qp_props_get (&node->props, "PL") != NULL)
        break;
      for (guint i = 0; i < 2 * G_N_ELEMENTS (wordings); i++)
        if (g_str_equal (wordings[i / 2][0], game->identity->sides[i % 2].id))
          {
            g_autoptr (GRegex) words = g_regex_new (wordings[i / 2][1], G_REGEX_CASELESS, 0, NULL);

            named[i % 2] = says (node, words);
          }
      if (named[0] != named[1])
        return named[0] ? QP_SIDE_FIRST : QP_SIDE_SECOND;
    }
  return QP_SIDE_NONE;
}

const char *
qp_problem_read_marks (const QpRecord *record, guint8 *marked)
{
  g_autoptr (QpScene) scene = qp_record_build_scene (record, qp_record_get_cursor (record));
  QpGrid grid = qp_scene_get_grid (scene);
  const char *found = NULL;

  memset (marked, FALSE, QP_MAX_POINTS);
  for (const char *const *id = (const char *[]){ "MA", "TR", NULL }; *id != NULL && found == NULL;
       id++)
    {
      qp_grid_read_points (grid, &qp_record_get_current (record)->node->props, *id, marked, TRUE,
                           NULL);
      for (QpPoint point = 0; point < qp_grid_count (grid); point++)
        {
          marked[point] &= qp_scene_get_piece (scene, point).kind != 0;
          found = marked[point] ? *id : found;
        }
    }
  return found;
}
