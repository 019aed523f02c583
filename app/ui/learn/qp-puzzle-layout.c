#include "qp-puzzle-layout.h"

#define WIDTH_SHARE 0.3
#define HEIGHT_SHARE 0.45

enum
{
  LEAST_WIDTH = 310, /* of the panel */
  MOST_WIDTH = 440,
  LEAST_HEIGHT = 260,
};

static int
get_least (GtkWidget *child, GtkOrientation orientation, int for_size)
{
  int least;

  gtk_widget_measure (child, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  int board = get_least (gtk_widget_get_first_child (widget), orientation, -1);
  int panel = get_least (gtk_widget_get_last_child (widget), orientation, -1);

  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                          ? MAX (board, MAX (panel, LEAST_WIDTH))
                          : board + MAX (panel, LEAST_HEIGHT);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *board = gtk_widget_get_first_child (widget),
            *panel = gtk_widget_get_last_child (widget);
  int across = MAX (CLAMP ((int) (width * WIDTH_SHARE), LEAST_WIDTH, MOST_WIDTH),
                    get_least (panel, GTK_ORIENTATION_HORIZONTAL, -1));
  int down = MAX (MAX ((int) (height * HEIGHT_SHARE), LEAST_HEIGHT),
                  get_least (panel, GTK_ORIENTATION_VERTICAL, width));

  down = MIN (down, height - get_least (board, GTK_ORIENTATION_VERTICAL, -1));
  if (MIN (width - across, height) >= MIN (width, height - down))
    {
      gtk_widget_size_allocate (board, &(GtkAllocation){ 0, 0, width - across, height }, -1);
      gtk_widget_size_allocate (panel, &(GtkAllocation){ width - across, 0, across, height }, -1);
    }
  else
    {
      gtk_widget_size_allocate (board, &(GtkAllocation){ 0, 0, width, height - down }, -1);
      gtk_widget_size_allocate (panel, &(GtkAllocation){ 0, height - down, width, down }, -1);
    }
}

GtkLayoutManager *
qp_puzzle_layout_new (void)
{
  return gtk_custom_layout_new (NULL, measure, allocate);
}
