#include "board.h"

#include "notation.h"
#include "rules.h"

static QpGrid
get_grid (const QpPosition *position)
{
  return position->goban.grid;
}

static gboolean
is_corner_line (int line, int lines)
{
  return lines >= 8 && MIN (line, lines - 1 - line) == get_star_inset (lines);
}

static gboolean
is_middle_line (int line, int lines)
{
  return lines >= 5 && line * 2 == lines - 1;
}

static gboolean
is_star (QpGrid grid, int column, int row)
{
  int corners = is_corner_line (column, grid.columns) + is_corner_line (row, grid.rows);
  int middles = is_middle_line (column, grid.columns) + is_middle_line (row, grid.rows);

  return corners == 2 || middles == 2
         || (corners + middles == 2 && MIN (grid.columns, grid.rows) >= 15);
}

static void
draw_board (cairo_t *cr, const QpCanvas *canvas)
{
  qp_canvas_draw_grid (canvas, cr);
  for (int row = 0; row < canvas->grid.rows; row++)
    for (int column = 0; column < canvas->grid.columns; column++)
      if (is_star (canvas->grid, column, row))
        qp_canvas_draw_star (canvas, cr, column, row);
  qp_canvas_draw_coordinates (canvas, cr, COLUMN_LETTERS);
}

static void
fill_scene (const QpPosition *position, QpScene *scene)
{
  const Goban *goban = &position->goban;
  guint8 stones[MAX_POINTS];

  goban_get_stones (goban, stones);
  qp_scene_put_stones (scene, stones);
  if (goban->ko != PASS)
    qp_scene_mark (scene, QP_MARK_KO, goban_point (goban, goban->ko), QP_POINT_NONE);
}

const QpBoard go_board = {
  .size = sizeof (QpBoard),
  .input = QP_INPUT_PLACE,
  .margin = 1.2,
  .radius = 0.485,
  .n_variants = QP_STONE_VARIANTS,
  .get_grid = get_grid,
  .draw_board = draw_board,
  .draw_piece = qp_draw_stone,
  .fill_scene = fill_scene,
};
