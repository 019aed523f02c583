#include "pieces.h"

#include "glyphs.h"
#include "pictures.h"
#include "position.h"
#include "style.h"

#include <math.h>

#define DETAILED_RADIUS 16 /* pixels; grain and highlights would blur a smaller piece */
#define N_GRAINS 11
#define TOP_RADIUS 0.89
#define RING_RADIUS 0.78
#define FACE_SIZE 1.17

static const guint32 paints[2] = { 0xb3170f, 0x1b1a18 };

static void
add_disc (cairo_t *cr, double y, double radius)
{
  cairo_arc (cr, 0, y, radius, 0, 2 * G_PI);
}

static void
add_ring (cairo_t *cr, double y, double inner, double outer)
{
  add_disc (cr, y, outer);
  cairo_new_sub_path (cr);
  cairo_arc_negative (cr, 0, y, inner, 2 * G_PI, 0);
}

/* Chords of the flat top, each bowed a little. */
static void
draw_grain (cairo_t *cr, int piece)
{
  QpRandom random = { (guint64) piece };

  cairo_save (cr);
  cairo_rotate (cr, piece * 0.9);
  for (int i = 0; i < N_GRAINS; i++)
    {
      double x = TOP_RADIUS * (1.8 * (i + qp_random_unit (&random)) / N_GRAINS - 0.9);
      double y = sqrt (TOP_RADIUS * TOP_RADIUS - x * x);
      double width = 0.02 + 0.05 * qp_random_unit (&random);

      cairo_move_to (cr, x, -y);
      cairo_line_to (cr, x + 0.03 + width, 0);
      cairo_line_to (cr, x, y);
      cairo_line_to (cr, x + 0.03, 0);
    }
  qp_set_color (cr, 0x9a6224, 0.09);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
draw_disc (cairo_t *cr)
{
  cairo_pattern_t *rim = cairo_pattern_create_linear (-0.5, -0.87, 0.5, 0.87);
  cairo_pattern_t *top = cairo_pattern_create_radial (-0.3, -0.4, 0.1, -0.05, -0.08, 1.05);

  add_ring (cr, 0, 0.6, 1);
  qp_set_color (cr, 0x7a4c1c, 1);
  cairo_fill (cr);

  qp_add_color_stop (rim, 0, 0xfff4d8, 1);
  qp_add_color_stop (rim, 0.5, 0xdfb672, 1);
  qp_add_color_stop (rim, 1, 0x9c6a2e, 1);
  add_ring (cr, -0.008, 0.6, 0.977);
  qp_fill_gradient (cr, rim);

  qp_add_color_stop (top, 0, 0xfdeecb, 1);
  qp_add_color_stop (top, 0.7, 0xf3d9a4, 1);
  qp_add_color_stop (top, 1, 0xe4c084, 1);
  add_disc (cr, -0.012, TOP_RADIUS);
  qp_fill_gradient (cr, top);
}

/* Several characters are the same for both sides, so Black's ring is broad where Red's is fine. */
static void
draw_ring (cairo_t *cr, gboolean broad)
{
  add_ring (cr, 0, RING_RADIUS - 0.018, RING_RADIUS + (broad ? 0.075 : 0.018));
  cairo_fill (cr);
}

static void
draw_face (cairo_t *cr, PieceSet set, int piece)
{
  const gunichar *characters = set == PIECES_TRADITIONAL ? U" 帥仕相傌俥炮兵 將士象馬車砲卒"
                                                         : U" 帅仕相马车炮兵 将士象马车炮卒";

  if (set == PIECES_PICTURES)
    draw_picture (cr, type_of (piece), FACE_SIZE);
  else
    {
      add_glyph (cr, characters[piece], 0, 0, FACE_SIZE, 1.12);
      cairo_fill (cr);
    }
}

/* As in printed diagrams: Red is open and Black is solid, so the two differ without colour. */
static void
draw_printed (cairo_t *cr, PieceSet set, int piece)
{
  gboolean solid = side_of (piece) == QP_SIDE_SECOND;

  add_disc (cr, 0, 0.97);
  qp_set_color (cr, solid ? 0x000000 : 0xffffff, 1);
  cairo_fill_preserve (cr);
  qp_set_color (cr, 0x000000, 1);
  cairo_set_line_width (cr, 0.06);
  cairo_stroke (cr);

  qp_set_color (cr, solid ? 0xffffff : 0x000000, 1);
  cairo_scale (cr, 1.08, 1.08);
  draw_ring (cr, FALSE);
  draw_face (cr, set, piece);
}

static void
draw_carved (cairo_t *cr, PieceSet set, int piece, gboolean detailed)
{
  draw_disc (cr);

  /* The far wall of each cut catches the light. */
  cairo_translate (cr, 0.018, 0.012);
  if (detailed)
    {
      draw_grain (cr, piece);
      qp_set_color (cr, 0xfffcf0, 0.9);
      draw_ring (cr, side_of (piece) == QP_SIDE_SECOND);
      draw_face (cr, set, piece);
    }

  cairo_translate (cr, -0.018, -0.024);
  qp_set_color (cr, paints[side_of (piece)], 1);
  draw_ring (cr, side_of (piece) == QP_SIDE_SECOND);
  draw_face (cr, set, piece);
}

void
draw_piece (cairo_t *cr, const QpCanvas *canvas, int piece, int variant)
{
  cairo_save (cr);
  cairo_scale (cr, canvas->radius, canvas->radius);
  if (canvas->theme == QP_THEME_PAPER)
    draw_printed (cr, get_piece_set (canvas->style), piece);
  else
    draw_carved (cr, get_piece_set (canvas->style), piece, canvas->radius >= DETAILED_RADIUS);
  cairo_restore (cr);
}
