/* The frame round the board: panes, tabs, players, variations, judgements, regions and menus. */
#include "driver.h"
#include "qp-comment-view.h"
#include "qp-move-list.h"
#include "qp-seat-row.h"
#include "qp-summary.h"
#include "qp-tree-view.h"

#include <math.h>

#define RECORD                                                                                     \
  "(;GM[1]SZ[19]KM[6.5]PB[Gu Li]BR[9p]PW[Lee Sedol]WR[9p]EV[Jubango]DT[2014-01-26]RE[W+R]"         \
  ";B[pd]C[The start](;W[dp]TE[1]C[Solid <b>];B[qp])(;W[dd]N[Parallel])(;W[pp];B[dd]))"

static void
show_record (QpWindow *window, const char *text)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_import (text));

  qp_window_start_match (window, match);
  wait_until (qp_window_get_match (window) == match);
  wait_for_frame (GTK_WIDGET (window));
}

static gboolean
shows (gpointer root, const char *text)
{
  return find_label (root, text) != NULL;
}

static graphene_rect_t
get_bounds (QpWindow *window, gpointer widget)
{
  graphene_rect_t bounds;

  wait_for_frame (GTK_WIDGET (window));
  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds));
  return bounds;
}

static void
assert_board_is_at (QpWindow *window, graphene_rect_t expected)
{
  graphene_rect_t bounds = get_bounds (window, get_board (window));

  g_assert_true (graphene_rect_equal (&bounds, &expected));
}

static void
test_board_stays (QpWindow *window)
{
  static const int sizes[][2] = { { 800, 600 }, { 1280, 720 }, { 1600, 900 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      graphene_rect_t board;

      driver_start_game (window, "xiangqi", "", 0, 0);
      driver_resize (window, sizes[i][0], sizes[i][1]);
      board = get_bounds (window, get_board (window));
      for (QpPlace place = QP_PLACE_NOTES; place <= QP_PLACE_GAUGE; place++)
        {
          GtkWidget *part = g_object_new (GTK_TYPE_BOX, "height-request", 90, "width-request",
                                          place == QP_PLACE_GAUGE ? 14 : 330, NULL);

          qp_game_page_add (qp_window_get_page (window), place, part);
          assert_board_is_at (window, board);
          qp_widget_remove (&part);
        }
      act (window, "set-up", NULL);
      assert_board_is_at (window, board);
      act (window, "set-up-keep", NULL);
      act (window, "find", NULL);
      assert_board_is_at (window, board);
      show_record (window, RECORD);
      assert_board_is_at (window, board);
    }
}

static void
test_panes (QpWindow *window)
{
  QpSettings *settings = qp_window_get_settings (window);
  int width, height;
  GtkWidget *page;

  show_record (window, RECORD);
  page = GTK_WIDGET (qp_window_get_page (window));
  width = qp_game_page_get_panel_width (QP_GAME_PAGE (page));
  height = qp_game_page_get_shelf_height (QP_GAME_PAGE (page));
  drag_in (page, GRAPHENE_POINT_INIT (gtk_widget_get_width (page) - width, 200),
           GRAPHENE_POINT_INIT (gtk_widget_get_width (page) - width - 80, 200));
  drag_in (page, GRAPHENE_POINT_INIT (60, gtk_widget_get_height (page) - height),
           GRAPHENE_POINT_INIT (60, gtk_widget_get_height (page) - height - 40));
  wait_until (qp_settings_get_number (settings, "panel-width") == width + 80
              && qp_settings_get_number (settings, "shelf-height") == height + 40);

  act (window, "start-page", NULL);
  show_record (window, RECORD);
  g_assert_cmpint (qp_game_page_get_panel_width (qp_window_get_page (window)), ==, width + 80);

  /* The handle is the last child of its split. */
  gtk_widget_grab_focus (gtk_widget_get_last_child (
    gtk_widget_get_first_child (GTK_WIDGET (qp_window_get_page (window)))));
  xdotool ("key Right");
  wait_until (qp_game_page_get_panel_width (qp_window_get_page (window)) == width + 60);
  xdotool ("key Return");
  wait_until (qp_game_page_get_panel_width (qp_window_get_page (window)) == width);
}

static void
test_tabs (QpWindow *window)
{
  GtkWidget *part = gtk_label_new ("A story");

  driver_start_game (window, "xiangqi", "", 0, 1);
  g_assert_true (shows (window, "Take Back") && shows (window, "Hint") && shows (window, "Draw")
                 && shows (window, "Resign"));
  g_assert_false (shows (window, "Explorer") || shows (window, "Pass"));

  qp_game_page_add (qp_window_get_page (window), QP_PLACE_REVIEW, part);
  click_label (window, "Review");
  wait_until (shows (window, "A story"));
  qp_widget_remove (&part);
  wait_until (!shows (window, "Explorer")
              && gtk_widget_get_mapped (find_widget (window, QP_TYPE_MOVE_LIST)));

  show_record (window, RECORD);
  g_assert_false (shows (window, "Take Back") || shows (window, "Resign")
                  || shows (window, "Rematch"));
  xdotool ("key alt+3");
  wait_until (shows (window, "Review the Game"));
  click_label (window, "Analysis");
  wait_until (is_on (window, "analyse"));
}

static void
test_widths (QpWindow *window)
{
  graphene_rect_t board;
  gpointer moves;

  show_record (window, "(;GM[7]PB[A]PW[B]EV[Cup]RE[W+R];W[h2e2](;B[h9g7])(;B[h7e7]))");
  moves = find_widget (window, QP_TYPE_MOVE_LIST);
  driver_resize (window, 1280, 720);
  act (window, "edit", NULL);
  qp_game_page_add (qp_window_get_page (window), QP_PLACE_GRAPH, gtk_label_new ("A graph"));
  wait_for_frame (GTK_WIDGET (window));
  g_assert_cmpint (qp_move_list_count_rows_in_view (moves), >=, 10);

  driver_resize (window, 1700, 800);
  g_assert_true (gtk_widget_get_mapped (moves) && shows (window, "Analysis")
                 && !shows (window, "Moves"));
  g_assert_cmpfloat (get_bounds (window, find_widget (window, QP_TYPE_COMMENT_VIEW)).origin.x, >,
                     get_bounds (window, find_widget (window, QP_TYPE_TREE_VIEW)).origin.x);

  driver_resize (window, 640, 560);
  wait_until (!gtk_widget_get_mapped (moves));
  board = get_bounds (window, get_board (window));
  xdotool ("key F9");
  wait_until (qp_game_page_get_panel_width (qp_window_get_page (window)) == 300);
  assert_board_is_at (window, board);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  act (window, "escape", NULL);
  g_assert_false (gtk_widget_get_mapped (moves));
}

static void
test_players (QpWindow *window)
{
  guint8 taken[4] = { 0 };
  QpScene *start;

  show_record (window, RECORD);
  g_assert_true (shows (window, "Gu Li 9p – Lee Sedol 9p")
                 && shows (find_widget (window, QP_TYPE_SEAT_ROW), "9p"));
  g_assert_true (shows (window, "Jubango · 2014-01-26 · Komi 6.5 · White wins*"));

  show_record (window, "(;GM[4]PB[Qipan level 4]PW[Mei];B[hh])");
  g_assert_true (shows (window, "Computer, level 4 – Mei") && !shows (window, "Qipan level*"));

  driver_start_game (window, "xiangqi", "", 0, 0);
  act (window, "play", "b2b9");
  start = qp_record_build_scene (qp_window_get_record (window), 0);
  g_assert_cmpint (
    qp_summary_list_captures (qp_window_get_record (window), QP_SIDE_FIRST, taken, 4), ==, 1);
  g_assert_cmpint (taken[0], ==, qp_scene_get_piece (start, 1).kind);
  g_assert_cmpint (
    qp_summary_list_captures (qp_window_get_record (window), QP_SIDE_SECOND, taken, 4), ==, 0);
  qp_scene_free (start);
}

static void
test_variations (QpWindow *window)
{
  show_record (window, RECORD);
  act (window, "previous-fork", NULL);
  g_assert_true (shows (window, "A  D4!   Solid <b>") && shows (window, "C  Q4   D16"));
  click_label (window, "B  D16   Parallel");
  wait_until (count_moves (window) == 2);
  assert_text (qp_test_moves (qp_window_get_record (window)), "Q16 D16");
  click_label (window, "C  Q4*");
  assert_text (qp_test_moves (qp_window_get_record (window)), "Q16 Q4");
}

static void
test_judgements (QpWindow *window)
{
  const QpProps *props;

  driver_start_game (window, "xiangqi", "", 0, 0);
  act (window, "play", "h2e2");
  props = &qp_record_get_current (qp_window_get_record (window))->node->props;
  click_label (window, "Edit");
  click_label (window, "?!");
  wait_until (qp_props_get (props, "DO") != NULL);
  click_label (window, "!");
  click_label (window, "=");
  wait_until (qp_props_get (props, "DM") != NULL);
  g_assert_true (g_strcmp0 (qp_props_get (props, "TE"), "1") == 0
                 && qp_props_get (props, "DO") == NULL);

  act (window, "judge-position", "GW");
  act (window, "edit", NULL);
  wait_until (shows (window, "Good move · Good for Red"));
  act (window, "judge-move", "TE");
  g_assert_null (qp_props_get (props, "TE"));
  act (window, "undo", NULL);
  g_assert_nonnull (qp_props_get (props, "TE"));
}

static void
on_region (const QpContext *ctx, QpPoint top_left, QpPoint bottom_right)
{
  qp_board_view_show_region (qp_game_page_get_board (ctx->page), top_left, bottom_right);
  qp_window_tell (ctx->window, "From %d to %d", top_left, bottom_right);
}

static void
ask_region (QpWindow *window)
{
  QpContext ctx = qp_controller_get_context (qp_window_get_controllers (window)->pdata[0]);

  qp_context_ask_region (&ctx, "Mark it out", on_region);
  wait_for_frame (GTK_WIDGET (window));
  g_assert_true (shows (window, "Mark it out"));
}

static void
test_region (QpWindow *window)
{
  driver_start_game (window, "go", "size=9", 0, 0);
  ask_region (window);
  drag_in (GTK_WIDGET (get_board (window)), qp_board_view_locate (get_board (window), 3, 1),
           qp_board_view_locate (get_board (window), -1, 4));
  wait_until (toast_says (window, "From 9 to 39"));
  wait_until (get_screen_color (window, 6.5, 6.5) >> 16 < 170
              && get_screen_color (window, 1.5, 2.5) >> 16 > 190);

  ask_region (window);
  xdotool ("key Return Right Up Return");
  wait_until (toast_says (window, "From 31 to 41"));

  ask_region (window);
  click_at (window, 0, 0);
  xdotool ("key Escape");
  wait_until (!shows (window, "Mark it out"));
  g_assert_cmpuint (count_moves (window), ==, 0);
  click_at (window, 2, 2);
  wait_until (count_moves (window) == 1);
  ask_region (window); /* and the window closes meanwhile */
}

static void
test_view (QpWindow *window)
{
  float cell;

  show_record (window, "(;GM[1]SZ[19]AB[bb][rr];B[cc]VW[aa:ff])");
  act (window, "first", NULL);
  cell = qp_board_view_locate (get_board (window), 1, 0).x
         - qp_board_view_locate (get_board (window), 0, 0).x;
  act (window, "forward", NULL);
  wait_for_frame (GTK_WIDGET (window));
  g_assert_cmpfloat (qp_board_view_locate (get_board (window), 1, 0).x
                       - qp_board_view_locate (get_board (window), 0, 0).x,
                     >, 2 * cell);
  click_at (window, 5, 5);
  wait_until (count_moves (window) == 2);
  assert_text (qp_test_moves (qp_window_get_record (window)), "C17 F14");
}

static void
test_menus (QpWindow *window)
{
  show_record (window, RECORD);
  xdotool ("key F10");
  click_label (window, "Game");
  wait_until (shows (window, "Find…"));
  g_assert_false (shows (window, "Restart Game"));
  xdotool ("key Escape");
  wait_until (!shows (window, "Find…") && !shows (window, "Preferences"));
  xdotool ("key Home");
  wait_until (count_moves (window) == 0);

  driver_start_game (window, "gomoku", "", 0, 0);
  xdotool ("key F10");
  click_label (window, "Game");
  wait_until (shows (window, "Restart Game"));
  xdotool ("key Escape");

  act (window, "start-page", NULL);
  xdotool ("key F10");
  wait_until (shows (window, "Preferences"));
  g_assert_false (shows (window, "Save") || shows (window, "Study"));
  xdotool ("key Escape");
}

static void
test_cancelled_setup (QpWindow *window)
{
  QpClockFace face;

  qp_settings_set_clock (qp_window_get_settings (window), qp_test_game ("gomoku"),
                         &(QpTimeControl){ .main_ms = 600000 });
  act (window, "new-game", "gomoku");
  wait_for_frame (GTK_WIDGET (window));
  xdotool ("key ctrl+t");
  wait_until (is_on (window, "edit"));
  xdotool ("key Escape");
  wait_until (!is_on (window, "edit"));
  g_assert_false (shows (window, "Add a comment"));
  g_assert_true (qp_match_read_clock (qp_window_get_match (window), QP_SIDE_FIRST, &face)
                 && face.running);
}

static void
test_start_page (QpWindow *window)
{
  GtkWidget *entry;

  g_assert_true (shows (window, "Library"));
  click_label (window, "Learn");
  gtk_window_destroy (wait_for_window ("Learn Go"));
  click_label (window, "Play");
  wait_until (qp_window_get_game (window) == qp_test_game ("go"));
  act (window, "set-comment", "To continue");
  act (window, "start-page", NULL);
  wait_until ((entry = find_label (GTK_WIDGET (window), "Go · 0 moves")) != NULL);
  entry = gtk_widget_get_ancestor (entry, GTK_TYPE_BUTTON);
  wait_until (gtk_image_get_paintable (find_widget (entry, GTK_TYPE_IMAGE)) != NULL);
}

/* As WCAG defines it. */
static double
get_luminance (QpWindow *window, double column, double row)
{
  static const double weights[] = { 0.0722, 0.7152, 0.2126 };
  guint32 color = get_screen_color (window, column, row);
  double sum = 0.05;

  for (int i = 0; i < 3; i++)
    {
      double level = (color >> 8 * i & 0xff) / 255.0;

      sum += weights[i] * (level <= 0.04045 ? level / 12.92 : pow ((level + 0.055) / 1.055, 2.4));
    }
  return sum;
}

static void
test_night (QpWindow *window)
{
  g_object_set (qp_window_get_settings (window), "theme", "night", NULL);
  show_record (window, "(;GM[1]SZ[9]AB[ee]AW[gg])");
  wait_until (get_luminance (window, 6, 6) > 0.8);
  for (int column = 0; column < 8; column++)
    for (int row = 0; row < 8; row += 7)
      {
        double wood = get_luminance (window, column + 0.5, row + 0.5);

        g_assert_cmpfloat (wood / get_luminance (window, 4, 4), >=, 3);
        g_assert_cmpfloat (wood / get_luminance (window, 2, 2), >=,
                           3); /* a star point, in the lines' ink */
        g_assert_cmpfloat (get_luminance (window, 6, 6) / wood, >=, 3);
      }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/page/the-board-never-moves", test_board_stays);
  driver_add_test ("/page/panes-are-dragged-and-remembered", test_panes);
  driver_add_test ("/page/tabs-come-when-asked-for", test_tabs);
  driver_add_test ("/page/ten-rows-two-columns-or-a-sliding-panel", test_widths);
  driver_add_test ("/page/players-facts-and-captures", test_players);
  driver_add_test ("/page/variations-are-named", test_variations);
  driver_add_test ("/page/moves-and-positions-are-judged", test_judgements);
  driver_add_test ("/page/a-region-by-drag-or-keys", test_region);
  driver_add_test ("/page/a-view-crops-the-board", test_view);
  driver_add_test ("/page/menus-leave-out-what-does-not-apply", test_menus);
  driver_add_test ("/page/a-cancelled-set-up-restarts-the-clock", test_cancelled_setup);
  driver_add_test ("/page/play-learn-and-continue", test_start_page);
  driver_add_test ("/page/night-has-contrast", test_night);
  return qp_test_run ();
}
