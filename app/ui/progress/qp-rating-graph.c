#include "qp-rating-graph.h"

#include "qp-compat.h"

#include <glib/gi18n.h>
#include <math.h>

#define LINE_COLOR 0.851, 0.584, 0.169

enum
{
  LEAST_WIDTH = 240,
  HEIGHT = 170,
  MOST_BANDS = 5, /* between the lines across */
  GAP = 8,
};

struct _QpRatingGraph
{
  GtkWidget parent;
  GArray *points; /* of QpRatedAttempt: the first rating, and then each; or none */
};

G_DEFINE_FINAL_TYPE (QpRatingGraph, qp_rating_graph, GTK_TYPE_WIDGET)

/* The box of the curve within the widget, and the ratings at its edges. */
typedef struct
{
  QpRatingGraph *graph;
  double left, right, top, bottom;
  int low, high, band;
} Frame;

static QpRatedAttempt
get_point (QpRatingGraph *self, guint index)
{
  return g_array_index (self->points, QpRatedAttempt, index);
}

static Frame
get_frame (QpRatingGraph *self)
{
  static const int bands[] = { 25, 50, 100, 200, 250, 500, 1000 };
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) sample = gtk_widget_create_pango_layout (widget, "0000");
  int least = QP_FIRST_RATING - 50, most = QP_FIRST_RATING + 50, width, height;
  Frame frame;

  pango_layout_get_pixel_size (sample, &width, &height);
  frame = (Frame){ self, width + GAP, gtk_widget_get_width (widget) - GAP, height / 2.0,
                   gtk_widget_get_height (widget) - height - GAP };
  for (guint i = 0; i < self->points->len; i++)
    {
      least = MIN (least, get_point (self, i).rating);
      most = MAX (most, get_point (self, i).rating);
    }
  for (guint i = 0; i == 0 || frame.high - frame.low > MOST_BANDS * frame.band; i++)
    {
      frame.band = bands[MIN (i, G_N_ELEMENTS (bands) - 1)];
      frame.low = least / frame.band * frame.band;
      frame.high = (most + frame.band - 1) / frame.band * frame.band;
    }
  return frame;
}

static double
get_x (const Frame *frame, guint index)
{
  return frame->left + (frame->right - frame->left) * index / (frame->graph->points->len - 1);
}

static double
get_y (const Frame *frame, int rating)
{
  return frame->bottom
         - (frame->bottom - frame->top) * (rating - frame->low) / (frame->high - frame->low);
}

static char *
name_day (gint64 time)
{
  g_autoptr (GDateTime) day = g_date_time_new_from_unix_local (time);
  g_autoptr (GDateTime) today = g_date_time_new_now_local ();

  if (g_date_time_get_year (day) != g_date_time_get_year (today))
    return g_date_time_format (day, "%F");

  /* Translators: a day of this year, as a format of strftime(). xgettext:no-c-format */
  return g_date_time_format (day, C_ ("day", "%b %-d"));
}

static void
use_text_color (const Frame *frame, cairo_t *cr, double alpha)
{
  GdkRGBA color = qp_widget_get_color (GTK_WIDGET (frame->graph));

  cairo_set_source_rgba (cr, color.red, color.green, color.blue, alpha);
}

static void
draw_ratings (const Frame *frame, cairo_t *cr)
{
  for (int rating = frame->low; rating <= frame->high; rating += frame->band)
    {
      g_autofree char *text = g_strdup_printf ("%d", rating);
      g_autoptr (PangoLayout) label =
        gtk_widget_create_pango_layout (GTK_WIDGET (frame->graph), text);
      double y = round (get_y (frame, rating));
      int width, height;

      use_text_color (frame, cr, 0.12);
      cairo_rectangle (cr, frame->left, y, frame->right - frame->left, 1);
      cairo_fill (cr);
      pango_layout_get_pixel_size (label, &width, &height);
      use_text_color (frame, cr, 0.72);
      cairo_move_to (cr, frame->left - GAP - width, y - height / 2.0);
      pango_cairo_show_layout (cr, label);
    }
}

/* From the left, each place where there is room and the day is not the one last named. */
static void
draw_days (const Frame *frame, cairo_t *cr)
{
  g_autofree char *last = NULL;
  double free_from = 0;

  use_text_color (frame, cr, 0.72);
  for (guint i = 0; i < frame->graph->points->len; i++)
    {
      double x = round (get_x (frame, i));
      g_autofree char *day = x >= free_from ? name_day (get_point (frame->graph, i).time) : NULL;
      g_autoptr (PangoLayout) label = NULL;
      int width;

      if (day == NULL || g_strcmp0 (day, last) == 0)
        continue;

      label = gtk_widget_create_pango_layout (GTK_WIDGET (frame->graph), day);
      pango_layout_get_pixel_size (label, &width, NULL);
      if (x + width > frame->right + GAP)
        break;

      cairo_rectangle (cr, x, round (frame->bottom) + 1, 1, GAP / 2.0);
      cairo_fill (cr);
      cairo_move_to (cr, x, frame->bottom + GAP);
      pango_cairo_show_layout (cr, label);
      free_from = x + width + 5 * GAP;
      g_free (last);
      last = g_steal_pointer (&day);
    }
}

/* No more than a point to a pixel, counted back from the last. */
static void
draw_curve (const Frame *frame, cairo_t *cr)
{
  guint last = frame->graph->points->len - 1;
  guint stride = last / (guint) MAX (frame->right - frame->left, 1) + 1;

  cairo_move_to (cr, frame->left, get_y (frame, get_point (frame->graph, 0).rating));
  for (guint i = last % stride; i <= last; i += stride)
    cairo_line_to (cr, get_x (frame, i), get_y (frame, get_point (frame->graph, i).rating));
  cairo_set_source_rgb (cr, LINE_COLOR);
  cairo_set_line_width (cr, 2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve (cr);

  cairo_line_to (cr, frame->right, frame->bottom);
  cairo_line_to (cr, frame->left, frame->bottom);
  cairo_set_source_rgba (cr, LINE_COLOR, 0.16);
  cairo_fill (cr);

  cairo_arc (cr, frame->right, get_y (frame, get_point (frame->graph, last).rating), 4, 0,
             2 * G_PI);
  cairo_set_source_rgb (cr, LINE_COLOR);
  cairo_fill (cr);
}

static void
qp_rating_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  QpRatingGraph *self = QP_RATING_GRAPH (widget);
  Frame frame = get_frame (self);
  cairo_t *cr = gtk_snapshot_append_cairo (
    snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                   (float) gtk_widget_get_height (widget)));

  draw_ratings (&frame, cr);
  if (self->points->len > 0)
    {
      draw_days (&frame, cr);
      draw_curve (&frame, cr);
    }
  cairo_destroy (cr);
}

static gboolean
qp_rating_graph_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  QpRatingGraph *self = QP_RATING_GRAPH (widget);
  Frame frame = get_frame (self);
  double share = CLAMP ((x - frame.left) / (frame.right - frame.left), 0, 1);
  g_autofree char *day = NULL;
  g_autofree char *text = NULL;
  QpRatedAttempt point;

  if (self->points->len == 0)
    return FALSE;

  point = get_point (self, (guint) lround (share * (self->points->len - 1)));
  day = name_day (point.time);
  gtk_tooltip_set_text (tooltip, text = g_strdup_printf ("%s · %d", day, point.rating));
  return TRUE;
}

static void
qp_rating_graph_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : HEIGHT;
}

void
qp_rating_graph_set_attempts (QpRatingGraph *self, const GArray *attempts)
{
  g_array_set_size (self->points, 0);
  g_array_append_vals (self->points, attempts->data, attempts->len);
  if (attempts->len > 0)
    g_array_prepend_vals (self->points,
                          &(QpRatedAttempt){ get_point (self, 0).time, QP_FIRST_RATING }, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
qp_rating_graph_finalize (GObject *object)
{
  g_array_unref (QP_RATING_GRAPH (object)->points);
  G_OBJECT_CLASS (qp_rating_graph_parent_class)->finalize (object);
}

static void
qp_rating_graph_class_init (QpRatingGraphClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = qp_rating_graph_finalize;
  widget_class->snapshot = qp_rating_graph_snapshot;
  widget_class->measure = qp_rating_graph_measure;
  widget_class->query_tooltip = qp_rating_graph_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "ratings");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
qp_rating_graph_init (QpRatingGraph *self)
{
  self->points = g_array_new (FALSE, FALSE, sizeof (QpRatedAttempt));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
