#include "qp-analysis-overlay.h"

#include "qp-games.h"
#include "qp-marks.h"

#include <math.h>

#define BEST_COLOR 0x1f6fd6
#define LEAST_SHADE 12 /* of 100: fainter than this, a point is nobody's */
#define MAX_CANDIDATES 5
#define MAX_ARROWS 5
#define MAX_STONES 14

int
qp_analysis_overlay_find (const QpReport *report, QpPoint point)
{
  for (int i = 0; point != QP_POINT_NONE && i < MIN (report->n_candidates, MAX_CANDIDATES); i++)
    if (report->candidates[i].length > 0 && qp_move_to (report->candidates[i].line[0]) == point)
      return i;
  return -1;
}

char *
qp_analysis_overlay_format_value (const QpCandidate *candidate)
{
  if (candidate->mate != 0)
    return g_strdup_printf (candidate->mate > 0 ? "#%d" : "−#%d", ABS (candidate->mate));
  return candidate->winrate >= 0 ? g_strdup_printf ("%.0f%%", 100 * candidate->winrate)
                                 : g_strdup ("");
}

/* On a stone it shows only where the stone is likely to be lost. */
static void
paint_territory (cairo_t *cr, const QpCanvas *canvas, const QpAnalysisOverlay *overlay)
{
  for (QpPoint point = 0; point < qp_grid_count (canvas->grid); point++)
    {
      int share = (int) overlay->report->territory[point];
      QpSide owner = share > 0 ? QP_SIDE_FIRST : QP_SIDE_SECOND;
      QpPiece piece = qp_scene_get_piece (overlay->scene, point);
      double x, y, half = canvas->cell * (piece.kind != 0 ? 0.2 : 0.5);

      if (ABS (share) < LEAST_SHADE || (piece.kind != 0 && piece.side == owner))
        continue;
      qp_canvas_locate (canvas, point, &x, &y);
      cairo_rectangle (cr, floor (x - half), floor (y - half), round (2 * half), round (2 * half));
      qp_set_color (cr, overlay->game->identity->sides[owner].color,
                    ABS (share)
                      / (piece.kind != 0          ? 100.0
                         : owner == QP_SIDE_FIRST ? 230.0
                                                  : 170.0));
      cairo_fill (cr);
    }
}

static void
paint_disc (cairo_t *cr, double x, double y, double radius, guint32 color, guint32 ink,
            const char *text)
{
  cairo_new_path (cr);
  cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
  qp_set_color (cr, color, 0.94);
  cairo_fill_preserve (cr);
  qp_set_color (cr, ink, 0.6);
  cairo_set_line_width (cr, MAX (1, radius * 0.06));
  cairo_stroke (cr);
  qp_set_color (cr, ink, 1);
  qp_text_draw (cr, text, x, y, radius * MIN (1.05, 2.15 / MAX (g_utf8_strlen (text, -1), 1)),
                TRUE);
}

/* A point gets a disc, and a slide an arrow with a small disc along it. */
static void
paint_move (cairo_t *cr, const QpCanvas *canvas, QpMove move, guint32 color, guint32 ink,
            const char *text)
{
  double x, y, from_x, from_y, length;

  if (qp_move_to (move) == QP_POINT_NONE)
    return;

  qp_canvas_locate (canvas, qp_move_to (move), &x, &y);
  if (qp_move_from (move) == QP_POINT_NONE)
    {
      paint_disc (cr, x, y, canvas->radius * 0.96, color, ink, text);
      return;
    }

  qp_canvas_locate (canvas, qp_move_from (move), &from_x, &from_y);
  length = hypot (x - from_x, y - from_y);
  cairo_save (cr);
  cairo_translate (cr, from_x, from_y);
  qp_add_arrow (cr, x - from_x, y - from_y, canvas->cell);
  qp_set_color (cr, color, 0.85);
  cairo_fill (cr);
  cairo_restore (cr);
  if (*text != '\0')
    paint_disc (cr, x + (from_x - x) * canvas->cell * 0.6 / length,
                y + (from_y - y) * canvas->cell * 0.6 / length, canvas->cell * 0.21, color, ink,
                text);
}

/* Blue for the best; then green, amber and red as they fall short of it. */
static guint32
get_color (const QpReport *report, int index)
{
  double loss = report->candidates[0].winrate - report->candidates[index].winrate;

  if (report->has_territory)
    loss = MAX (loss / 2, (report->candidates[0].lead - report->candidates[index].lead) / 40);
  return index == 0 ? BEST_COLOR : loss < 0.04 ? 0x1c8a55 : loss < 0.12 ? 0xa8740f : 0xbf3a2b;
}

static void
paint_line (cairo_t *cr, const QpCanvas *canvas, const QpAnalysisOverlay *overlay)
{
  const QpCandidate *candidate = &overlay->report->candidates[overlay->previewed];

  for (int i =
         MIN (candidate->length, qp_game_pieces_slide (overlay->game) ? MAX_ARROWS : MAX_STONES)
         - 1;
       i >= 0; i--)
    {
      QpSide side = (QpSide) ((overlay->turn + i) % 2);
      g_autofree char *number = g_strdup_printf ("%d", i + 1);

      paint_move (cr, canvas, candidate->line[i], overlay->game->identity->sides[side].color,
                  qp_get_contrast (overlay->game, side), number);
    }
}

void
qp_paint_analysis_overlay (cairo_t *cr, const QpCanvas *canvas, const QpAnalysisOverlay *overlay)
{
  const QpReport *report = overlay->report;

  if (overlay->previewed >= 0 && overlay->previewed < report->n_candidates)
    {
      paint_line (cr, canvas, overlay);
      return;
    }

  if (report->has_territory)
    paint_territory (cr, canvas, overlay);
  for (int i = MIN (report->n_candidates, MAX_CANDIDATES) - 1; i >= 0; i--)
    {
      g_autofree char *value = qp_analysis_overlay_format_value (&report->candidates[i]);

      if (qp_game_pieces_slide (overlay->game))
        value[strcspn (value, "%")] = '\0';
      if (report->candidates[i].length > 0)
        paint_move (cr, canvas, report->candidates[i].line[0], get_color (report, i), 0xffffff,
                    value);
    }
}
