#include "qp-puzzle-marks.h"

#include "qp-edit.h"
#include "qp-problem.h"

#define BLOCK 3 /* the side of a neighbourhood */

static QpProps *
get_props (const QpRecord *record)
{
  return &qp_record_get_current (record)->node->props;
}

static QpGrid
get_grid (const QpRecord *record)
{
  return qp_record_get_game (record)->board->get_grid (qp_record_get_position (record));
}

void
qp_stakes_read (QpStakes *self, const QpRecord *record)
{
  g_autoptr (QpScene) scene = qp_record_build_scene (record, qp_record_get_cursor (record));

  self->id = qp_problem_read_marks (record, self->marked);
  for (QpPoint point = 0; point < qp_grid_count (get_grid (record)); point++)
    self->kinds[point] = qp_scene_get_piece (scene, point).kind;
}

static void
mark_stakes (QpRecord *record, const QpStakes *stakes)
{
  g_autoptr (QpScene) scene = qp_record_build_scene (record, qp_record_get_cursor (record));
  guint8 standing[QP_MAX_POINTS];

  for (QpPoint point = 0; point < qp_grid_count (get_grid (record)); point++)
    standing[point] =
      stakes->marked[point] && qp_scene_get_piece (scene, point).kind == stakes->kinds[point];
  qp_grid_write_points (get_grid (record), get_props (record), stakes->id, standing, TRUE);
}

/* A move that is made a second time has its marks already. */
void
qp_puzzle_mark_move (QpRecord *record, const QpNode *node, const QpStakes *stakes)
{
  const char *id, *value;

  if (qp_markup_is_on (get_props (record)))
    return;

  for (gsize cursor = 0; node != NULL && qp_props_next (&node->props, &cursor, &id, &value);)
    if (g_strv_contains (qp_markup_ids, id) || g_str_equal (id, "VW"))
      qp_props_add (get_props (record), id, value);
  if (stakes->id != NULL && !qp_markup_is_on (get_props (record)))
    mark_stakes (record, stakes);
}

/* The author may have put the same mark there. */
static void
add_mark (QpMatch *match, QpMark mark)
{
  g_autoptr (QpScene) scene = qp_match_build_scene (match);
  guint n_marks;
  const QpMark *marks = qp_scene_get_marks (scene, &n_marks);

  for (guint i = 0; i < n_marks; i++)
    if (marks[i].kind == mark.kind && marks[i].point == mark.point && marks[i].end == mark.end)
      return;
  qp_edit_toggle_mark (match, mark.kind, mark.point, mark.end);
}

/* The blocks tile the board, so the move is seldom the middle of one. */
static void
mark_neighbourhood (QpMatch *match, QpPoint point)
{
  g_autoptr (QpScene) scene = qp_match_build_scene (match);
  QpGrid grid = qp_scene_get_grid (scene);
  int left = MAX (MIN (point % grid.columns / BLOCK * BLOCK, grid.columns - BLOCK), 0),
      top = MAX (MIN (point / grid.columns / BLOCK * BLOCK, grid.rows - BLOCK), 0);

  for (int row = top; row < MIN (top + BLOCK, grid.rows); row++)
    for (int column = left; column < MIN (left + BLOCK, grid.columns); column++)
      if (qp_scene_get_piece (scene, row * grid.columns + column).kind == 0)
        add_mark (match, (QpMark){ QP_MARK_SQUARE, row * grid.columns + column, QP_POINT_NONE });
}

void
qp_puzzle_mark_hint (QpMatch *match, QpMove move, gboolean exact)
{
  QpPoint from = qp_move_from (move), to = qp_move_to (move);

  if (to == QP_POINT_NONE)
    return;
  if (from != QP_POINT_NONE)
    add_mark (match, exact ? (QpMark){ QP_MARK_ARROW, from, to }
                           : (QpMark){ QP_MARK_CIRCLE, from, QP_POINT_NONE });
  else if (exact)
    add_mark (match, (QpMark){ QP_MARK_CIRCLE, to, QP_POINT_NONE });
  else
    mark_neighbourhood (match, to);
}

void
qp_puzzle_mark_view (QpRecord *record, QpCrop crop)
{
  g_autofree char *corners = NULL;

  if (crop.columns == 0 || qp_markup_get_view (record).columns > 0)
    return;

  corners = g_strconcat (
    qp_sgf_point (crop.column, crop.row).text, ":",
    qp_sgf_point (crop.column + crop.columns - 1, crop.row + crop.rows - 1).text, NULL);
  qp_props_set (get_props (record), "VW", corners);
}

static gboolean
has_room (int line, int room, int first, int count, int n_lines)
{
  return MAX (line - room, 0) >= first && MIN (line + room, n_lines - 1) < first + count;
}

void
qp_puzzle_widen_view (QpRecord *record, int room)
{
  QpCrop view = qp_markup_get_view (record);
  QpGrid grid = get_grid (record);
  QpPoint point = qp_move_to (qp_record_get_current (record)->move);

  if (view.columns > 0 && point != QP_POINT_NONE
      && !(has_room (point % grid.columns, room, view.column, view.columns, grid.columns)
           && has_room (point / grid.columns, room, view.row, view.rows, grid.rows)))
    qp_props_set (get_props (record), "VW", "");
}
