/* Generated wood: straight grain that wanders a little, under a soft light from the top left. */
#include "qp-canvas.h"
#include "qp-random.h"

#include <math.h>

enum
{
  N_SHADES = 256,
  OVERSAMPLE = 4, /* samples of the grain a pixel, so that it bends without steps */
  N_PORES = 1024,
  SPAN = 32, /* pixels between exact values of the bend */
  SHADOW_LAYERS = 9,
};

#define MAX_BEND 0.03 /* how far the grain wanders, as a share of the board */

typedef struct
{
  guint32 dark;
  guint32 light;
} Timber;

static const Timber timbers[] = {
  [QP_THEME_WOOD] = { 0xb9803a, 0xf7d795 },
  [QP_THEME_NIGHT] = { 0x2f251f, 0x655040 },
};

/* Smooth noise from -1 to 1, with one feature a unit. */
static double
noise (double x, guint64 seed)
{
  double whole = floor (x);
  double t = x - whole;
  guint64 index = (guint64) (gint64) whole + (seed << 32);
  double a = (double) (qp_scramble (index) >> 48) / 32768 - 1;
  double b = (double) (qp_scramble (index + 1) >> 48) / 32768 - 1;

  return a + (b - a) * t * t * (3 - 2 * t);
}

/* The shade at @u across the board: broad bands, then a dark line for each year's late wood. */
static double
get_grain (double u, double size)
{
  double years = u * MIN (95, size / 5) + 3.2 * noise (u * 9, 1) + 0.9 * noise (u * 31, 2);
  double season = years - floor (years);
  double late = season < 0.8 ? season * season * season / 0.512 : (1 - season) / 0.2;

  return 13 * noise (u * 5, 3) + 8 * noise (u * 23, 4) + 5 * noise (u * size / 2.2, 5)
         - late * (17 + 11 * noise (u * 47, 6));
}

static void
fill_palette (guint32 *palette, const Timber *timber)
{
  for (guint32 i = 0; i < N_SHADES; i++)
    {
      palette[i] = 0xff000000;
      for (int shift = 0; shift < 24; shift += 8)
        {
          guint32 dark = (timber->dark >> shift) & 0xff;
          guint32 light = (timber->light >> shift) & 0xff;

          palette[i] |= (dark + (light - dark) * i / (N_SHADES - 1)) << shift;
        }
    }
}

static double
get_light (double along)
{
  return 16 - 70 * (along - 0.38) * (along - 0.38);
}

/* Everything slow is tabled by row or by column, which leaves three look-ups a pixel. */
static cairo_surface_t *
create_grain (int width, int height, const Timber *timber)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  guchar *pixels = cairo_image_surface_get_data (surface);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  double size = MAX (width, height);
  int pad = (int) (size * MAX_BEND) + 2;
  int n_samples = (width + SPAN + 2 * pad) * OVERSAMPLE;
  int n_knots = width / SPAN + 2;
  g_autofree gint16 *grain = g_new0 (gint16, n_samples);
  g_autofree guint16 *phases = g_new0 (guint16, width);
  g_autofree gint16 *lights = g_new0 (gint16, width);
  g_autofree double *sway = g_new0 (double, n_knots);
  guint32 palette[N_SHADES];
  gint8 pores[N_PORES];

  if (pixels == NULL)
    return surface;

  fill_palette (palette, timber);
  for (int i = 0; i < n_samples; i++)
    grain[i] = (gint16) get_grain (i / size / OVERSAMPLE, size);
  for (int i = 0; i < N_PORES; i++)
    pores[i] = (gint8) (9 * noise (i / 16.0, 7) * sin (G_PI * i / N_PORES));
  for (int x = 0; x < width; x++)
    {
      phases[x] = (guint16) qp_scramble ((guint64) x);
      lights[x] = (gint16) get_light ((double) x / width);
    }
  for (int i = 0; i < n_knots; i++)
    sway[i] = noise (i * SPAN / size * 3.5, 8);

  for (int y = 0; y < height; y++)
    {
      guint32 *row = (guint32 *) (gpointer) (pixels + (gsize) y * stride);
      int base = 142 + (int) get_light ((double) y / height);
      double drift = pad + size * MAX_BEND * 0.3 * noise (y / size * 1.3, 9);
      double swing =
        size * MAX_BEND * (0.55 * noise (y / size * 1.7, 10) + 0.06 * noise (y / size * 7, 11));

      for (int x = 0; x < width;)
        {
          const double *knot = &sway[x / SPAN];
          int at = (int) ((x + drift + swing * knot[0]) * OVERSAMPLE * 1024);
          int step = (int) ((1 + swing * (knot[1] - knot[0]) / SPAN) * OVERSAMPLE * 1024);

          for (int end = MIN (x + SPAN, width); x < end; x++, at += step)
            row[x] = palette[(guint8) (base + lights[x] + grain[at >> 10]
                                       + pores[(phases[x] + y) & (N_PORES - 1)])];
        }
    }
  cairo_surface_mark_dirty (surface);
  return surface;
}

static void
add_slab (cairo_t *cr, const cairo_rectangle_t *slab, double grow, double drop, double corner)
{
  double left = slab->x + corner, right = slab->x + slab->width - corner;
  double top = slab->y + corner + drop, bottom = slab->y + slab->height - corner + drop;
  double radius = MAX (corner + grow, 0);

  cairo_new_sub_path (cr);
  cairo_arc (cr, right, top, radius, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (cr, left, bottom, radius, G_PI_2, G_PI);
  cairo_arc (cr, left, top, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static void
draw_shadow (cairo_t *cr, const cairo_rectangle_t *slab, double reach, double corner)
{
  for (int i = 1; i <= SHADOW_LAYERS; i++)
    {
      double share = (double) i / SHADOW_LAYERS;

      add_slab (cr, slab, reach * 0.6 * share, reach * 0.4 * share, corner);
      add_slab (cr, slab, -1, 0, corner);
      qp_set_color (cr, 0x140a00, 0.06 * (1 - share) * (1 - share) + 0.014);
      cairo_fill (cr);
    }
}

static void
draw_bevel (cairo_t *cr, const cairo_rectangle_t *slab, double corner, double gloss)
{
  double bevel = MAX (1, round (corner * 0.45));

  for (int lit = 0; lit < 2; lit++)
    {
      double left = slab->x, right = slab->x + slab->width;
      double top = slab->y, bottom = slab->y + slab->height;

      cairo_save (cr);
      cairo_move_to (cr, left, bottom);
      cairo_line_to (cr, lit ? left : right, lit ? top : bottom);
      cairo_line_to (cr, right, top);
      cairo_clip (cr);
      add_slab (cr, slab, 0, 0, corner);
      add_slab (cr, slab, -bevel, 0, corner);
      qp_set_color (cr, lit ? 0xfff6dc : 0x3a1e00, lit ? gloss : 0.32);
      cairo_fill (cr);
      cairo_restore (cr);
    }
}

void
qp_canvas_draw_wood (const QpCanvas *self, cairo_t *cr, double shadow)
{
  const cairo_rectangle_t *slab = &self->slab;
  double corner = MAX (2, MIN (slab->width, slab->height) / 110);

  cairo_save (cr);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  if (shadow > 0)
    draw_shadow (cr, slab, shadow, corner);

  add_slab (cr, slab, 0, 0, corner);
  if (self->theme == QP_THEME_PAPER)
    {
      qp_set_color (cr, 0xffffff, 1);
      cairo_fill (cr);
    }
  else
    {
      cairo_surface_t *grain =
        create_grain ((int) slab->width, (int) slab->height, &timbers[self->theme]);

      cairo_set_source_surface (cr, grain, slab->x, slab->y);
      cairo_fill (cr);
      cairo_surface_destroy (grain);
      draw_bevel (cr, slab, corner, self->theme == QP_THEME_NIGHT ? 0.13 : 0.42);
    }
  cairo_restore (cr);
}
