#include "qp-sprites.h"

#include "qp-marks.h"

#include <math.h>

#define PADDING 0.022    /* round the board, as a share of the shorter side */
#define LIFT_GROWTH 0.1  /* how much larger a piece looks in the hand */
#define LIFT_SHADOW 0.16 /* how far its shadow then falls, in radii */

typedef enum
{
  SPRITE_SHADOW = 1,
  SPRITE_PIECE,
  SPRITE_MARK,
  SPRITE_SPAN
} SpriteType;

struct QpSprites
{
  const QpGame *game;
  QpCanvas canvas;
  int width;
  int height;
  double padding;
  GdkTexture *board;
  GHashTable *textures;
  QpMark span; /* the line or arrow that has a texture */
};

QpSprites *
qp_sprites_new (const QpGame *game, QpGrid grid, const QpLook *look, int width, int height)
{
  QpSprites *self = g_new (QpSprites, 1);
  double padding = ceil (MIN (width, height) * PADDING);

  *self = (QpSprites){
    .game = game,
    .canvas = qp_canvas_fit (
      game, grid, look,
      (cairo_rectangle_t){ padding, padding, width - 2 * padding, height - 2 * padding }),
    .width = width,
    .height = height,
    .padding = padding,
    .textures = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref),
  };
  return self;
}

void
qp_sprites_free (QpSprites *self)
{
  g_clear_object (&self->board);
  g_hash_table_unref (self->textures);
  g_free (self);
}

const QpCanvas *
qp_sprites_get_canvas (const QpSprites *self)
{
  return &self->canvas;
}

gboolean
qp_sprites_have_size (const QpSprites *self, int width, int height)
{
  return self->width == width && self->height == height;
}

/* Starts a texture that shows @area. */
static cairo_t *
begin_texture (graphene_rect_t area)
{
  cairo_surface_t *surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) area.size.width, (int) area.size.height);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  cairo_translate (cr, -area.origin.x, -area.origin.y);
  return cr;
}

static GdkTexture *
end_texture (cairo_t *cr)
{
  cairo_surface_t *surface = cairo_surface_reference (cairo_get_target (cr));
  int height = cairo_image_surface_get_height (surface);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = NULL;

  cairo_destroy (cr);
  cairo_surface_flush (surface);
  pixels =
    g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * (gsize) height,
                                (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

static graphene_rect_t
make_rect (double x, double y, double width, double height)
{
  return GRAPHENE_RECT_INIT ((float) x, (float) y, (float) width, (float) height);
}

static graphene_rect_t
make_square (double x, double y, double half)
{
  return make_rect (x - half, y - half, 2 * half, 2 * half);
}

/* At least @reach, and such that a square of this half-width round a point covers whole pixels. */
static double
get_half (const QpSprites *self, double reach)
{
  return ceil (reach) + 1 + fmod (self->canvas.line, 2) / 2;
}

void
qp_sprites_append_board (QpSprites *self, GtkSnapshot *snapshot)
{
  const cairo_rectangle_t *slab = &self->canvas.slab;
  graphene_rect_t area =
    make_rect (slab->x - self->padding, slab->y - self->padding, slab->width + 2 * self->padding,
               slab->height + 2 * self->padding);

  if (self->board == NULL)
    {
      cairo_t *cr = begin_texture (area);

      qp_paint_board (cr, self->game, &self->canvas, self->padding);
      self->board = end_texture (cr);
    }
  gtk_snapshot_append_texture (snapshot, self->board, &area);
}

static gpointer
make_key (SpriteType type, int kind, int variant)
{
  return GINT_TO_POINTER ((int) type | kind << 4 | variant << 16);
}

static void
append (GtkSnapshot *snapshot, GdkTexture *texture, graphene_rect_t area, double opacity)
{
  if (opacity < 1)
    gtk_snapshot_push_opacity (snapshot, opacity);
  gtk_snapshot_append_texture (snapshot, texture, &area);
  if (opacity < 1)
    gtk_snapshot_pop (snapshot);
}

static graphene_rect_t
place (const QpSprites *self, QpPose pose, double half, double drop)
{
  return make_square (qp_canvas_x (&self->canvas, pose.column) + drop / 2,
                      qp_canvas_y (&self->canvas, pose.row) + drop,
                      half * (1 + LIFT_GROWTH * pose.height));
}

void
qp_sprites_append_shadow (QpSprites *self, GtkSnapshot *snapshot, QpPose pose)
{
  double half = get_half (self, self->canvas.radius * QP_SHADOW_REACH);
  gpointer key = make_key (SPRITE_SHADOW, 0, 0);
  GdkTexture *texture = g_hash_table_lookup (self->textures, key);

  if (texture == NULL)
    {
      cairo_t *cr = begin_texture (make_square (0, 0, half));

      qp_paint_shadow (cr, &self->canvas);
      g_hash_table_insert (self->textures, key, texture = end_texture (cr));
    }

  /* It would show through a faint piece, so it fades first. */
  append (snapshot, texture,
          place (self, pose, half, pose.height * LIFT_SHADOW * self->canvas.radius),
          pose.opacity * pose.opacity * pose.opacity);
}

void
qp_sprites_append_piece (QpSprites *self, GtkSnapshot *snapshot, int kind, int variant, QpPose pose)
{
  double half = get_half (self, self->canvas.radius);
  gpointer key = make_key (SPRITE_PIECE, kind, variant);
  GdkTexture *texture = g_hash_table_lookup (self->textures, key);

  if (texture == NULL)
    {
      cairo_t *cr = begin_texture (make_square (0, 0, half));

      self->game->board->draw_piece (cr, &self->canvas, kind, variant);
      g_hash_table_insert (self->textures, key, texture = end_texture (cr));
    }
  append (snapshot, texture, place (self, pose, half, 0), pose.opacity);
}

void
qp_sprites_append_mark (QpSprites *self, GtkSnapshot *snapshot, const QpMark *mark, QpPiece piece)
{
  double half =
    get_half (self, self->canvas.cell * (qp_mark_is_beneath (mark->kind) ? 0.85 : 0.56));
  gboolean spans = mark->end != QP_POINT_NONE;
  gpointer key =
    make_key (SPRITE_MARK, (int) mark->kind & 0xfff, piece.kind != 0 ? 1 + piece.side : 0);
  GdkTexture *texture = spans ? NULL : g_hash_table_lookup (self->textures, key);
  graphene_rect_t area, end;
  double x, y;

  qp_canvas_locate (&self->canvas, mark->point, &x, &y);
  area = make_square (x, y, half);

  /* A line or an arrow is kept only until the next one. */
  if (spans)
    {
      qp_canvas_locate (&self->canvas, mark->end, &x, &y);
      end = make_square (x, y, half);
      graphene_rect_union (&area, &end, &area);
      key = make_key (SPRITE_SPAN, 0, 0);
      if (memcmp (mark, &self->span, sizeof *mark) == 0)
        texture = g_hash_table_lookup (self->textures, key);
      self->span = *mark;
    }

  if (texture == NULL)
    {
      cairo_t *cr = begin_texture (area);

      qp_paint_mark (cr, self->game, &self->canvas, mark, piece);
      g_hash_table_insert (self->textures, key, texture = end_texture (cr));
    }
  gtk_snapshot_append_texture (snapshot, texture, &area);
}
