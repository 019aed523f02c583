#include "formats.h"

/* Gomoku stones keep together. This is how far, at most, one strays from all before it. */
#define CLOSE 2

QpNode *
add_game (QpReader *reader, QpGrid grid, Rule rule, GError **error)
{
  QpNode *root = qp_reader_add_game (reader);
  g_autofree char *size = qp_grid_format (grid, ':');

  qp_props_add (qp_node_get_props (root), "SZ", size);
  qp_props_add (qp_node_get_props (root), "RU", rule_choices[rule].id);
  return qp_grid_read_size (qp_node_get_props (root), MIN_SIZE, MAX_SIZE, &grid, error) ? root
                                                                                        : NULL;
}

QpNode *
add_move (QpReader *reader, QpNode *parent, int column, int row)
{
  gboolean white = qp_node_get_mover (parent) == 'B';
  QpSgfPoint point = column >= 0 ? qp_sgf_point (column, row) : (QpSgfPoint){ "" };

  return qp_reader_add_node (reader, parent, white ? "W" : "B", point.text);
}

static gboolean
list_set_up (const QpNode *root, QpGrid grid, GArray *points)
{
  guint8 stones[MAX_POINTS] = { 0 };
  QpPoint next[2] = { 0 };
  QpSide turn;

  qp_grid_read_setup (grid, qp_node_get_props (root), stones, &turn, NULL);
  for (turn = QP_SIDE_FIRST;; turn = qp_side_other (turn))
    {
      while (next[turn] < qp_grid_count (grid) && stones[next[turn]] != color_of_side (turn))
        next[turn]++;
      if (next[turn] == qp_grid_count (grid))
        break;
      stones[next[turn]] = EMPTY;
      g_array_append_val (points, next[turn]);
    }
  return memchr (stones, color_of_side (qp_side_other (turn)), sizeof stones) == NULL;
}

GArray *
list_points (const QpNode *root, QpGrid *grid)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (QpPoint));

  *grid = (QpGrid){ USUAL_SIZE, USUAL_SIZE };
  if (!qp_grid_read_size (qp_node_get_props (root), MIN_SIZE, MAX_SIZE, grid, NULL)
      || !list_set_up (root, *grid, points))
    return g_array_set_size (points, 0);

  for (const QpNode *node = qp_node_get_child (root);
       node != NULL && !qp_grid_has_setup (qp_node_get_props (node));
       node = qp_node_get_child (node))
    if (qp_node_get_move (node) != NULL)
      {
        const char *value =
          qp_props_get (qp_node_get_props (node), points->len % 2 == 0 ? "B" : "W");
        QpPoint point =
          value != NULL ? qp_move_to (qp_grid_move_from_sgf (*grid, value, NULL)) : QP_POINT_NONE;

        if (point == QP_POINT_NONE)
          break;
        g_array_append_val (points, point);
      }
  return points;
}

static gboolean
is_near_a_stone (const Field *field, int cell)
{
  for (int down = -CLOSE; down <= CLOSE; down++)
    for (int across = -CLOSE; across <= CLOSE; across++)
      {
        int color = field->colors[cell + down * STRIDE + across];

        if (color == BLACK || color == WHITE)
          return TRUE;
      }
  return FALSE;
}

/* A game of Go opens in the corners, and may play a point twice. Gomoku grows from one place. */
static QpFit
judge_moves (const QpNode *root)
{
  QpGrid grid = { USUAL_SIZE, USUAL_SIZE };
  int n_moves = 0, n_strays = 0;
  Field field;

  field_init (&field, grid, RULE_FREESTYLE, NULL);
  for (const QpNode *node = root; node != NULL; node = qp_node_get_child (node))
    {
      const char *value = qp_node_get_move (node);
      QpPoint point =
        value != NULL ? qp_move_to (qp_grid_move_from_sgf (grid, value, NULL)) : QP_POINT_NONE;

      if (point == QP_POINT_NONE)
        continue;
      if (field.colors[field_cell (&field, point)] != EMPTY)
        return QP_FIT_NONE;

      n_strays +=
        n_moves > 0 && n_moves < 8 && !is_near_a_stone (&field, field_cell (&field, point));
      field.colors[field_cell (&field, point)] = BLACK;
      n_moves++;
    }
  return n_strays >= 2 ? QP_FIT_POSSIBLE : QP_FIT_LIKELY;
}

/* Chinese tools mark gomoku as Go, GM[1], on a board of 15; and one server marks it GM[5]. */
static QpFit
claim_sgf (const QpNode *root, int sgf_game)
{
  const QpProps *props = qp_node_get_props (root);
  const char *writer = qp_props_get (props, "AP"), *rules = qp_props_get (props, "RU");
  QpGrid grid = { 0 };
  double handicap = 0;

  if (!qp_grid_read_size (props, MIN_SIZE, MAX_SIZE, &grid, NULL))
    return QP_FIT_NONE;
  if (sgf_game == 5)
    return grid.columns == 0 || grid.columns == USUAL_SIZE ? QP_FIT_CERTAIN : QP_FIT_NONE;
  if (sgf_game != 1 || (writer != NULL && g_str_has_prefix (writer, "Qipan:")))
    return QP_FIT_NONE;
  if (rules != NULL
      && (qp_find_word (rules, G_MAXSIZE, "renju") != NULL
          || qp_find_word (rules, G_MAXSIZE, "gomoku") != NULL))
    return QP_FIT_CERTAIN;
  if (grid.columns != USUAL_SIZE || grid.rows != USUAL_SIZE
      || (qp_text_to_number (qp_props_get (props, "HA"), &handicap) && handicap >= 2))
    return QP_FIT_NONE;
  return judge_moves (root);
}

static const QpFormat *const list[] = { &psq_format, &lib_format,   &rif_format,
                                        &sav_format, &pos_format,   &playok_format,
                                        &c5_format,  &moves_format, NULL };

const QpFormats gomoku_formats = { sizeof (QpFormats), list, claim_sgf };
