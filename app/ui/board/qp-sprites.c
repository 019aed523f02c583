#include "qp-sprites.h"

#include "qp-compat.h"
#include "qp-marks.h"

#include <math.h>

#define PADDING 0.022 /* round the board, for its shadow, as a share of the shorter side */
#define MAX_NAMED_PIXELS 6e6
#define LIFT_GROWTH 0.1  /* how much larger a piece looks in the hand */
#define LIFT_SHADOW 0.16 /* how far its shadow then falls, in radii */

typedef enum
{
  SPRITE_BOARD = 1,
  SPRITE_SHADOW,
  SPRITE_PIECE,
  SPRITE_MARK,
  SPRITE_NAMED
} SpriteType;

typedef struct
{
  cairo_surface_t *surface;
  GskRenderNode *node; /* which shows it from the origin; made when first drawn */
} Sprite;

struct QpSprites
{
  const QpGame *game;
  QpLook look;
  QpOptions *style;
  QpCanvas canvas;
  gboolean software; /* whether GTK renders with cairo */
  GHashTable *sprites;
  /* Labels, lines and arrows are without number. Each has a name, which gives it a key. */
  GHashTable *names;
  double named_pixels;

  /* While this runs, it alone may touch the rest. */
  GThread *painter;
  GArray *wanted; /* the keys that it is to paint */
};

static int
make_key (SpriteType type, int kind, int variant)
{
  return (int) type | (kind & 0xfff) << 4 | variant << 16;
}

static void
sprite_free (gpointer data)
{
  Sprite *sprite = data;

  g_clear_pointer (&sprite->node, gsk_render_node_unref);
  cairo_surface_destroy (sprite->surface);
  g_free (sprite);
}

static void
wait_for_painter (QpSprites *self)
{
  if (self->painter != NULL)
    g_thread_join (g_steal_pointer (&self->painter));
}

static QpCanvas
fit (const QpSprites *self, QpGrid grid, double width, double height)
{
  double padding = ceil (MIN (width, height) * PADDING);

  return qp_canvas_fit (
    self->game, grid, &self->look,
    (cairo_rectangle_t){ padding, padding, width - 2 * padding, height - 2 * padding });
}

/* Those that are painted ahead wait on the display, under the game's id. */
QpSprites *
qp_sprites_new (const QpGame *game, QpGrid grid, const QpLook *look)
{
  QpSprites *self = g_object_steal_data (G_OBJECT (gdk_display_get_default ()), game->identity->id);

  if (self != NULL && memcmp (&self->canvas.grid, &grid, sizeof grid) == 0
      && self->look.theme == look->theme && self->look.flipped == look->flipped
      && self->look.coordinates == look->coordinates)
    return self;

  g_clear_pointer (&self, qp_sprites_free);
  self = g_new0 (QpSprites, 1);
  self->game = game;
  self->look = *look;
  self->look.style = self->style = qp_options_copy (look->style);
  self->canvas.grid = grid;
  self->sprites = g_hash_table_new_full (NULL, NULL, NULL, sprite_free);
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->wanted = g_array_new (FALSE, FALSE, sizeof (int));
  return self;
}

void
qp_sprites_free (QpSprites *self)
{
  wait_for_painter (self);
  g_array_unref (self->wanted);
  g_hash_table_unref (self->sprites);
  g_hash_table_unref (self->names);
  qp_options_free (self->style);
  g_free (self);
}

static void
resize (QpSprites *self, double scale, int width, int height)
{
  QpCanvas canvas = fit (self, self->canvas.grid, width * scale, height * scale);

  wait_for_painter (self);
  if (canvas.cell != self->canvas.cell)
    g_hash_table_remove_all (self->sprites);
  self->canvas = canvas;
}

const QpCanvas *
qp_sprites_fit (QpSprites *self, GtkWidget *widget)
{
  resize (self, qp_widget_get_scale (widget), gtk_widget_get_width (widget),
          gtk_widget_get_height (widget));
  self->software = GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget)));
  return &self->canvas;
}

static Sprite *
find_sprite (const QpSprites *self, int key)
{
  return g_hash_table_lookup (self->sprites, GINT_TO_POINTER (key));
}

/* Starts a sprite that shows @area. */
static cairo_t *
begin_sprite (QpSprites *self, int key, graphene_rect_t area)
{
  Sprite *sprite = g_new0 (Sprite, 1);
  cairo_t *cr;

  sprite->surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) area.size.width, (int) area.size.height);
  g_hash_table_insert (self->sprites, GINT_TO_POINTER (key), sprite);
  cr = cairo_create (sprite->surface);
  cairo_translate (cr, -area.origin.x, -area.origin.y);
  return cr;
}

/* The software renderer converts every pixel of a texture each time it draws one (13 ms a million
 * in GTK 4.8), but copies only the damaged part of a cairo node. On a GPU it is the other way
 * round. */
static GskRenderNode *
create_node (cairo_surface_t *surface, gboolean software)
{
  int width = cairo_image_surface_get_width (surface),
      height = cairo_image_surface_get_height (surface);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height);
  g_autoptr (GdkTexture) texture = NULL;
  g_autoptr (GBytes) pixels = NULL;

  if (software)
    {
      GskRenderNode *node = gsk_cairo_node_new (&bounds);
      cairo_t *cr = gsk_cairo_node_get_draw_context (node);

      cairo_set_source_surface (cr, surface, 0, 0);
      cairo_paint (cr);
      cairo_destroy (cr);
      return node;
    }

  cairo_surface_flush (surface);
  pixels = g_bytes_new_with_free_func (
    cairo_image_surface_get_data (surface), stride * (gsize) height,
    (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (surface));
  texture = gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
  return gsk_texture_node_new (texture, &bounds);
}

static void
append_sprite (const QpSprites *self, GtkSnapshot *snapshot, Sprite *sprite, graphene_rect_t area)
{
  float scale = area.size.width / (float) cairo_image_surface_get_width (sprite->surface);

  if (sprite->node == NULL)
    sprite->node = create_node (sprite->surface, self->software);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &area.origin);
  gtk_snapshot_scale (snapshot, scale, scale);
  gtk_snapshot_append_node (snapshot, sprite->node);
  gtk_snapshot_restore (snapshot);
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

/* The board's place on the canvas, or the square of a piece or shadow round the origin. */
static graphene_rect_t
get_area (const QpSprites *self, SpriteType type)
{
  const cairo_rectangle_t *slab = &self->canvas.slab;
  double shadow = ceil (MIN (slab->width, slab->height) * PADDING);

  if (type == SPRITE_BOARD)
    return make_rect (slab->x - shadow, slab->y - shadow, slab->width + 2 * shadow,
                      slab->height + 2 * shadow);
  return make_square (
    0, 0, get_half (self, self->canvas.radius * (type == SPRITE_SHADOW ? QP_SHADOW_REACH : 1)));
}

static Sprite *
get_sprite (QpSprites *self, int key)
{
  Sprite *sprite = find_sprite (self, key);
  SpriteType type = key & 0xf;
  cairo_t *cr;

  if (sprite != NULL)
    return sprite;

  cr = begin_sprite (self, key, get_area (self, type));
  if (type == SPRITE_BOARD)
    qp_paint_board (cr, self->game, &self->canvas,
                    self->canvas.slab.x - get_area (self, type).origin.x);
  else if (type == SPRITE_SHADOW)
    qp_paint_shadow (cr, &self->canvas);
  else
    self->game->board->draw_piece (cr, &self->canvas, (key >> 4) & 0xfff, key >> 16);
  cairo_destroy (cr);
  return find_sprite (self, key);
}

static gpointer
paint_wanted (gpointer data)
{
  QpSprites *self = data;

  get_sprite (self, make_key (SPRITE_BOARD, 0, 0));
  for (guint i = 0; i < self->wanted->len; i++)
    get_sprite (self, g_array_index (self->wanted, int, i));
  return NULL;
}

void
qp_sprites_paint_ahead (const QpGame *game, const QpLook *look, const QpScene *scene, int width,
                        int height)
{
  GdkDisplay *display = gdk_display_get_default ();
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (gdk_display_get_monitors (display), 0);
  QpSprites *self = qp_sprites_new (game, qp_scene_get_grid (scene), look);

  g_object_set_data_full (G_OBJECT (display), game->identity->id, self,
                          (GDestroyNotify) qp_sprites_free);
  if (self->painter != NULL)
    return;

  resize (self, monitor != NULL ? gdk_monitor_get_scale_factor (monitor) : 1, width, height);
  for (QpPoint point = 0; point < qp_grid_count (self->canvas.grid); point++)
    {
      int kind = qp_scene_get_piece (scene, point).kind;
      int key = make_key (SPRITE_PIECE, kind, qp_get_variant (self->game, point));

      if (kind != 0)
        g_array_append_val (self->wanted, key);
    }
  self->painter = g_thread_new ("painter", paint_wanted, self);
}

static gboolean
is_named (gpointer key, gpointer sprite, gpointer unused)
{
  return (GPOINTER_TO_INT (key) & 0xf) == SPRITE_NAMED;
}

/* Takes @name. */
static int
get_named_key (QpSprites *self, char *name, graphene_rect_t area)
{
  int key = GPOINTER_TO_INT (g_hash_table_lookup (self->names, name));

  if (key == 0)
    {
      key = SPRITE_NAMED | (int) g_hash_table_size (self->names) << 4;
      self->named_pixels += area.size.width * area.size.height;
    }
  g_hash_table_insert (self->names, name, GINT_TO_POINTER (key));
  return key;
}

void
qp_sprites_begin (QpSprites *self, GtkWidget *widget, GtkSnapshot *snapshot)
{
  float pixel = (float) (1 / qp_widget_get_scale (widget));

  qp_sprites_fit (self, widget);
  if (self->named_pixels > MAX_NAMED_PIXELS)
    {
      g_hash_table_foreach_remove (self->sprites, is_named, NULL);
      g_hash_table_remove_all (self->names);
      self->named_pixels = 0;
    }

  gtk_snapshot_scale (snapshot, pixel, pixel);
  append_sprite (self, snapshot, get_sprite (self, make_key (SPRITE_BOARD, 0, 0)),
                 get_area (self, SPRITE_BOARD));
}

static void
append_posed (QpSprites *self, GtkSnapshot *snapshot, int key, QpPose pose, double drop)
{
  Sprite *sprite = get_sprite (self, key);
  double half =
    cairo_image_surface_get_width (sprite->surface) / 2.0 * (1 + LIFT_GROWTH * pose.height);

  if (pose.opacity < 1)
    gtk_snapshot_push_opacity (snapshot, pose.opacity);
  append_sprite (self, snapshot, sprite,
                 make_square (qp_canvas_x (&self->canvas, pose.column) + drop / 2,
                              qp_canvas_y (&self->canvas, pose.row) + drop, half));
  if (pose.opacity < 1)
    gtk_snapshot_pop (snapshot);
}

void
qp_sprites_append_shadow (QpSprites *self, GtkSnapshot *snapshot, QpPose pose)
{
  pose.opacity *= pose.opacity * pose.opacity; /* it would show through a faint piece */
  append_posed (self, snapshot, make_key (SPRITE_SHADOW, 0, 0), pose,
                pose.height * LIFT_SHADOW * self->canvas.radius);
}

void
qp_sprites_append_piece (QpSprites *self, GtkSnapshot *snapshot, int kind, int variant, QpPose pose)
{
  append_posed (self, snapshot, make_key (SPRITE_PIECE, kind, variant), pose, 0);
}

void
qp_sprites_append_mark (QpSprites *self, GtkSnapshot *snapshot, const QpMark *mark, QpPiece piece)
{
  double half =
    get_half (self, self->canvas.cell * (qp_mark_is_beneath (mark->kind) ? 0.85 : 0.56));
  int key = make_key (SPRITE_MARK, (int) mark->kind, piece.kind != 0 ? 1 + piece.side : 0);
  graphene_rect_t area, end;
  double x, y;

  qp_canvas_locate (&self->canvas, mark->point, &x, &y);
  area = make_square (x, y, half);

  if (mark->end != QP_POINT_NONE)
    {
      qp_canvas_locate (&self->canvas, mark->end, &x, &y);
      end = make_square (x, y, half);
      graphene_rect_union (&area, &end, &area);
      key = get_named_key (self, g_strdup_printf ("%d:%d-%d", mark->kind, mark->point, mark->end),
                           area);
    }

  if (find_sprite (self, key) == NULL)
    {
      cairo_t *cr = begin_sprite (self, key, area);

      qp_paint_mark (cr, self->game, &self->canvas, mark, piece);
      cairo_destroy (cr);
    }
  append_sprite (self, snapshot, find_sprite (self, key), area);
}

void
qp_sprites_append_label (QpSprites *self, GtkSnapshot *snapshot, const QpScene *scene,
                         QpPoint point)
{
  QpPiece piece = qp_scene_get_piece (scene, point);
  graphene_rect_t area;
  double x, y;
  int key;

  qp_canvas_locate (&self->canvas, point, &x, &y);
  area = make_square (x, y, get_half (self, self->canvas.cell * 0.6));
  key = get_named_key (self,
                       g_strdup_printf ("%d%d %s", piece.kind != 0 ? 1 + piece.side : 0,
                                        qp_is_last_move (scene, point),
                                        qp_scene_get_label (scene, point)),
                       area);

  if (find_sprite (self, key) == NULL)
    {
      cairo_t *cr = begin_sprite (self, key, area);

      qp_paint_label (cr, self->game, &self->canvas, scene, point);
      cairo_destroy (cr);
    }
  append_sprite (self, snapshot, find_sprite (self, key), area);
}
