#include "qp-animation.h"

#include "qp-apng.h"

#include "qp-markup.h"
#include "qp-page.h"

#include <glib/gi18n.h>
#include <math.h>

#define LAST_FRAME_DELAYS 4

typedef struct
{
  const QpGame *game;
  QpCanvas canvas;
  cairo_surface_t *page; /* with an empty board */
  cairo_surface_t *frame;
  QpScene *shown;
} Film;

static void
add_cells (const Film *self, cairo_region_t *region, QpPoint point, QpPoint end)
{
  double x[2], y[2], reach = self->canvas.cell * 0.9;

  qp_canvas_locate (&self->canvas, point, &x[0], &y[0]);
  qp_canvas_locate (&self->canvas, end != QP_POINT_NONE ? end : point, &x[1], &y[1]);
  cairo_region_union_rectangle (
    region,
    &(cairo_rectangle_int_t){ (int) (MIN (x[0], x[1]) - reach), (int) (MIN (y[0], y[1]) - reach),
                              (int) (fabs (x[1] - x[0]) + 2 * reach) + 2,
                              (int) (fabs (y[1] - y[0]) + 2 * reach) + 2 });
}

/* Wherever the two scenes may look different. */
static cairo_region_t *
find_damage (const Film *self, const QpScene *scene)
{
  const QpScene *both[] = { self->shown, scene };
  cairo_region_t *region = cairo_region_create ();

  for (QpPoint point = 0; point < qp_grid_count (self->canvas.grid); point++)
    if (qp_scene_get_piece (self->shown, point).kind != qp_scene_get_piece (scene, point).kind
        || g_strcmp0 (qp_scene_get_label (self->shown, point), qp_scene_get_label (scene, point))
             != 0)
      add_cells (self, region, point, QP_POINT_NONE);

  for (int i = 0; i < 2; i++)
    {
      guint n_marks;
      const QpMark *marks = qp_scene_get_marks (both[i], &n_marks);

      for (guint m = 0; m < n_marks; m++)
        add_cells (self, region, marks[m].point, marks[m].end);
    }
  return region;
}

/* Takes @scene; @nearby is a copy of it to spoil. Painting a piece costs the same whether it shows
 * or not, so those that are out of reach of the damage are left out. */
static void
show_scene (Film *self, QpScene *scene, QpScene *nearby)
{
  cairo_region_t *damage = find_damage (self, scene);
  cairo_t *cr = cairo_create (self->frame);

  for (int i = 0; i < cairo_region_num_rectangles (damage); i++)
    {
      cairo_rectangle_int_t box;

      cairo_region_get_rectangle (damage, i, &box);
      cairo_rectangle (cr, box.x, box.y, box.width, box.height);
    }
  cairo_clip (cr);

  for (QpPoint point = 0; point < qp_grid_count (self->canvas.grid); point++)
    {
      cairo_region_t *cell = cairo_region_create ();

      add_cells (self, cell, point, QP_POINT_NONE);
      cairo_region_intersect (cell, damage);
      if (cairo_region_is_empty (cell))
        {
          qp_scene_remove (nearby, point);
          qp_scene_set_label (nearby, point, NULL);
        }
      cairo_region_destroy (cell);
    }

  cairo_set_source_surface (cr, self->page, 0, 0);
  cairo_paint (cr);
  qp_paint_scene (cr, self->game, &self->canvas, nearby);
  cairo_destroy (cr);
  cairo_region_destroy (damage);
  qp_scene_free (self->shown);
  self->shown = scene;
}

static QpScene *
build_scene (const QpRecord *record, const QpExport *request)
{
  const QpStep *step = qp_record_get_current (record);
  QpScene *scene =
    qp_game_build_scene (qp_record_get_game (record), qp_record_get_position (record), step->move);

  qp_markup_show (&step->node->props, scene);
  qp_markup_show_extras (
    record, &(QpLook){ .numbering = request->numbers ? QP_NUMBERING_ALL : QP_NUMBERING_NONE },
    scene);
  return scene;
}

static void
film_init (Film *self, const QpRecord *record, const QpExport *request)
{
  g_autoptr (QpSheet) sheet =
    qp_sheet_new (record, request->from, &request->look, FALSE, request->author);
  QpGrid grid = qp_scene_get_grid (sheet->scene);
  int width = MIN (request->width, QP_ANIMATION_MAX_WIDTH), height;
  cairo_t *cr;

  qp_scene_free (sheet->scene);
  sheet->scene = qp_scene_new (grid);
  height = qp_page_measure (sheet, width);
  *self =
    (Film){ sheet->game, .page = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height),
            .frame = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height),
            .shown = qp_scene_new (grid) };

  cr = cairo_create (self->page);
  self->canvas = qp_page_paint (cr, sheet, width);
  self->canvas.style = request->look.style;
  cairo_destroy (cr);

  cr = cairo_create (self->frame);
  cairo_set_source_surface (cr, self->page, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
}

GBytes *
qp_animate (QpRecord *record, const QpExport *request, GCancellable *cancellable, GError **error)
{
  guint last = qp_record_get_cursor (record);
  guint first = MIN (qp_record_find_number (record, MAX (request->from, 1) - 1), last);
  g_autoptr (QpApng) apng = NULL;
  Film film;

  if (last - first >= QP_MAX_FRAMES)
    {
      qp_set_error (error, QP_ERROR_LIMIT,
                    _ ("An animation can have at most %d frames: choose fewer moves"),
                    QP_MAX_FRAMES);
      return NULL;
    }

  film_init (&film, record, request);
  apng = qp_apng_new (cairo_image_surface_get_width (film.frame),
                      cairo_image_surface_get_height (film.frame), last - first + 1);
  for (guint index = first; index <= last && !g_cancellable_is_cancelled (cancellable); index++)
    {
      g_autoptr (QpScene) nearby = NULL;

      qp_record_seek (record, index);
      show_scene (&film, build_scene (record, request), nearby = build_scene (record, request));
      qp_apng_add_frame (apng, film.frame,
                         request->delay_ms * (index == last ? LAST_FRAME_DELAYS : 1));
    }

  cairo_surface_destroy (film.page);
  cairo_surface_destroy (film.frame);
  qp_scene_free (film.shown);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : qp_apng_finish (apng);
}
