#include "board.h"

#include "glyphs.h"
#include "pieces.h"
#include "rules.h"
#include "style.h"

#include <math.h>

enum
{
  LAST_FILE = N_FILES - 1,
  LAST_RANK = N_RANKS - 1
};

static QpGrid
get_grid (const QpPosition *position)
{
  return (QpGrid){ N_FILES, N_RANKS };
}

static void
draw_lines (cairo_t *cr, const QpCanvas *canvas)
{
  for (int row = 0; row < N_RANKS; row++)
    qp_canvas_add_line (canvas, cr, 0, row, LAST_FILE, row);

  for (int file = 0; file < N_FILES; file++)
    {
      gboolean bridges_river = file == 0 || file == LAST_FILE;

      qp_canvas_add_line (canvas, cr, file, 0, file, bridges_river ? 5 : 4);
      qp_canvas_add_line (canvas, cr, file, 5, file, LAST_RANK);
    }
  cairo_stroke (cr);

  for (int row = 0; row < N_RANKS; row += 7)
    {
      qp_canvas_add_line (canvas, cr, 3, row, 5, row + 2);
      qp_canvas_add_line (canvas, cr, 5, row, 3, row + 2);
    }
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_BUTT);
  cairo_stroke (cr);
}

static void
draw_frame (cairo_t *cr, const QpCanvas *canvas)
{
  double gap = round (canvas->cell * 0.08) + canvas->line * 1.5;

  cairo_rectangle (cr, canvas->left - gap, canvas->top - gap, LAST_FILE * canvas->cell + 2 * gap,
                   LAST_RANK * canvas->cell + 2 * gap);
  cairo_set_line_width (cr, canvas->line * 2);
  cairo_stroke (cr);
}

/* The little corners round the points where cannons and soldiers start. */
static void
add_post (cairo_t *cr, const QpCanvas *canvas, int file, int row)
{
  double gap = round (canvas->cell * 0.06) + canvas->line;
  double arm = round (canvas->cell * 0.13);

  for (int corner = 0; corner < 4; corner++)
    {
      int across = corner % 2 ? 1 : -1, down = corner / 2 ? 1 : -1;
      int neighbour = canvas->flipped ? file - across : file + across;
      double x = qp_canvas_x (canvas, file) + across * gap;
      double y = qp_canvas_y (canvas, row) + down * gap;

      if (neighbour < 0 || neighbour > LAST_FILE)
        continue;
      cairo_move_to (cr, x + across * arm, y);
      cairo_line_to (cr, x, y);
      cairo_line_to (cr, x, y + down * arm);
    }
}

static void
draw_posts (cairo_t *cr, const QpCanvas *canvas)
{
  for (int file = 0; file < N_FILES; file++)
    if (file % 2 == 0 || file == 1 || file == 7)
      {
        int row = file % 2 == 0 ? 3 : 2;

        add_post (cr, canvas, file, row);
        add_post (cr, canvas, file, LAST_RANK - row);
      }
  qp_canvas_use_ink (canvas, cr);
  cairo_stroke (cr);
}

static void
draw_river (cairo_t *cr, const QpCanvas *canvas)
{
  static const double files[] = { 1.45, 2.55, 5.45, 6.55 };
  const gunichar *words =
    get_piece_set (canvas->style) == PIECES_TRADITIONAL ? U"楚河漢界" : U"楚河汉界";

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    add_glyph (cr, words[i], canvas->left + files[i] * canvas->cell, qp_canvas_y (canvas, 4.5),
               canvas->cell * 0.64, 0.95);
  cairo_fill (cr);
}

/* Each side counts the files from its own right: Red in characters, Black in digits. */
static void
draw_file_numbers (cairo_t *cr, const QpCanvas *canvas)
{
  double room = canvas->top - canvas->slab.y - canvas->radius;
  double beyond = (canvas->radius + room * 0.46) / canvas->cell;
  const gunichar *red =
    get_notation (canvas->style) == NOTATION_WXF ? U"987654321" : U"九八七六五四三二一";

  for (int file = 0; file < N_FILES; file++)
    {
      double x = qp_canvas_x (canvas, file);

      add_glyph (cr, U"123456789"[file], x, qp_canvas_y (canvas, -beyond), room * 0.6, 1.15);
      add_glyph (cr, red[file], x, qp_canvas_y (canvas, LAST_RANK + beyond), room * 0.6, 1.15);
      cairo_fill (cr);
    }
}

static void
draw_board (cairo_t *cr, const QpCanvas *canvas)
{
  qp_canvas_use_ink (canvas, cr);
  draw_lines (cr, canvas);
  draw_frame (cr, canvas);
  draw_posts (cr, canvas);
  draw_river (cr, canvas);
  if (canvas->coordinates)
    draw_file_numbers (cr, canvas);
}

static void
fill_scene (const QpPosition *position, QpScene *scene)
{
  const Board *board = &position->board;

  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    {
      int piece = board->squares[square_of_point (point)];

      if (piece != EMPTY)
        qp_scene_put (scene, point, piece, side_of (piece));
    }
  if (position->visits[position->n_visits - 1].check)
    qp_scene_mark (scene, QP_MARK_DANGER, point_of_square (board->generals[board->turn]),
                   QP_POINT_NONE);
}

const QpBoard xiangqi_board = {
  .size = sizeof (QpBoard),
  .input = QP_INPUT_SLIDE,
  .margin = 0.92,
  .radius = 0.455,
  .get_grid = get_grid,
  .draw_board = draw_board,
  .draw_piece = draw_piece,
  .fill_scene = fill_scene,
};
