#include "board.h"

#include "notation.h"
#include "rules.h"
#include "warning.h"

static QpGrid
get_grid (const QpPosition *position)
{
  return position->field.grid;
}

static void
draw_board (cairo_t *cr, const QpCanvas *canvas)
{
  QpGrid grid = canvas->grid;
  int lines = MIN (grid.columns, grid.rows);
  int inset = lines >= 13 ? 3 : 2;

  qp_canvas_draw_grid (canvas, cr);
  if (grid.columns % 2 == 1 && grid.rows % 2 == 1)
    qp_canvas_draw_star (canvas, cr, grid.columns / 2, grid.rows / 2);
  for (int corner = 0; corner < 4 && lines >= 9; corner++)
    qp_canvas_draw_star (canvas, cr, corner % 2 ? inset : grid.columns - 1 - inset,
                         corner / 2 ? inset : grid.rows - 1 - inset);
  qp_canvas_draw_coordinates (canvas, cr, COLUMN_LETTERS);
}

/* The square that the next stone must be in, and the points on offer. */
static void
mark_opening (const QpPosition *position, QpScene *scene)
{
  const Field *field = &position->field;
  const Opening *opening = &position->opening;
  int reach = opening_get_reach (opening, field), centre = field_get_centre (field);
  const int corners[] = { -1 - STRIDE, 1 - STRIDE, 1 + STRIDE, STRIDE - 1 };

  if (reach == 0)
    qp_scene_mark (scene, QP_MARK_TARGET, field_point (field, centre), QP_POINT_NONE);
  for (int i = 0; i < 4 && reach > 0; i++)
    qp_scene_mark (scene, QP_MARK_RULE, field_point (field, centre + reach * corners[i]),
                   field_point (field, centre + reach * corners[(i + 1) % 4]));
  for (int i = 0; i < opening->n_offers && opening->stage != STAGE_OVER; i++)
    qp_scene_set_label (scene, field_point (field, opening->offers[i]),
                        (char[]){ (char) ('A' + i), '\0' });
}

static void
fill_scene (const QpPosition *position, QpScene *scene)
{
  const Field *field = &position->field;
  guint8 stones[MAX_POINTS];

  field_get_stones (field, stones);
  qp_scene_put_stones (scene, stones);
  mark_opening (position, scene);

  if (position->five[0] != 0)
    qp_scene_mark (scene, QP_MARK_LINE, field_point (field, position->five[0]),
                   field_point (field, position->five[1]));

  for (QpPoint point = 0; position->winner == QP_SIDE_NONE && point < qp_grid_count (field->grid);
       point++)
    if (stones[point] == EMPTY
        && position_find_foul (position, field_cell (field, point)) != FOUL_NONE)
      qp_scene_mark (scene, QP_MARK_FORBIDDEN, point, QP_POINT_NONE);
}

const QpBoard gomoku_board = {
  .size = sizeof (QpBoard),
  .input = QP_INPUT_PLACE,
  .margin = 1.1,
  .radius = 0.46,
  .n_variants = QP_STONE_VARIANTS,
  .get_grid = get_grid,
  .draw_board = draw_board,
  .draw_piece = qp_draw_stone,
  .fill_scene = fill_scene,
  .warn = warn_of_threats,
};
