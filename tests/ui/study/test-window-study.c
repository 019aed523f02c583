#include "driver.h"
#include "qp-analysis-view.h"
#include "qp-count-view.h"
#include "qp-edit.h"
#include "qp-gauge.h"
#include "qp-graph-view.h"
#include "qp-review-view.h"

/* In each, the first side's last move is a blunder, and the reply takes advantage of it. */
static const struct
{
  const char *id;
  const char *options;
  const char *moves;
  const char *blunder;
  const char *reply;
  const char *first_side;
  const char *first_move;
  const char *heading; /* of a column of the analysis */
} games[] = {
  { "xiangqi", "", "h2e2 h9g7", "e2e6", "g7e6", "red", "h2e2", "Win/draw/loss" },
  { "go", "size=9", "E5 E4 D5 D4 F5 F4 E6 G5 G6 F6 pass E7 pass G7", "A1", "D6", "black", "E5",
    "Visits" },
  { "gomoku", "", "h8 c13 i8 d13 j8 k8 h7 e13", "o1", "f13", "black", "h8", "Score" },
};

static void
start (QpWindow *window, guint index, int level)
{
  g_auto (GStrv) moves = g_strsplit (games[index].moves, " ", -1);

  driver_start_game (window, games[index].id, games[index].options, 0, 0);
  for (char **move = moves; *move != NULL; move++)
    act (window, "play", *move);
  qp_match_set_level (qp_window_get_match (window), QP_SIDE_SECOND, level);
}

static QpAnalysis *
get_analysis (QpWindow *window)
{
  return qp_analysis_view_get_analysis (find_widget (window, QP_TYPE_ANALYSIS_VIEW));
}

static QpMove
wait_for_advice (QpWindow *window)
{
  wait_until (qp_analysis_get_report (get_analysis (window)) != NULL);
  return qp_analysis_get_report (get_analysis (window))->candidates[0].line[0];
}

static gboolean
is_blue (QpWindow *window, double column, double row)
{
  guint32 color = get_screen_color (window, column, row);

  return (color & 0xff) > (color >> 16) + 60;
}

static void
open_text (QpWindow *window, const char *text)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_import (text));

  qp_window_start_match (window, match);
  wait_until (qp_window_get_record (window) != NULL);
  wait_for_frame (GTK_WIDGET (window));
}

static const QpRecord *
get_shown_record (QpWindow *window)
{
  return qp_match_get_record (qp_board_view_get_match (get_board (window)));
}

static gboolean
shows_best_move (QpWindow *window)
{
  int columns = qp_window_get_game (window)
                  ->board->get_grid (qp_record_get_position (qp_window_get_record (window)))
                  .columns;
  QpMove move = wait_for_advice (window);
  div_t to = div (qp_move_to (move), columns),
        from = qp_move_from (move) != QP_POINT_NONE ? div (qp_move_from (move), columns) : to;

  return qp_move_from (move) != QP_POINT_NONE ? is_blue (
           window, to.rem + (from.rem - to.rem) * 0.15, to.quot + (from.quot - to.quot) * 0.15)
                                              : is_blue (window, to.rem, to.quot + 0.38);
}

static void
test_analysis (QpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      start (window, i, 0);
      act (window, "play", games[i].blunder);
      xdotool ("mousemove 5 300 key a");
      wait_until (find_widget (window, QP_TYPE_ANALYSIS_VIEW) != NULL && shows_best_move (window));

      act (window, "back", NULL);
      g_assert_null (qp_analysis_get_report (get_analysis (window)));
      g_assert_true (qp_game_is_legal (qp_window_get_game (window),
                                       qp_record_get_position (qp_window_get_record (window)),
                                       wait_for_advice (window)));
      gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
      g_assert_false (qp_analysis_is_thinking (get_analysis (window)));
      gtk_window_present (GTK_WINDOW (window));
      wait_until (qp_analysis_is_thinking (get_analysis (window)));
      g_assert_nonnull (find_widget (window, QP_TYPE_GAUGE));
      g_assert_nonnull (find_widget (window, QP_TYPE_GRAPH_VIEW));
      wait_until (find_label (GTK_WIDGET (window), games[i].heading) != NULL);
      act (window, "analyse", NULL);
      g_assert_null (find_widget (window, QP_TYPE_ANALYSIS_VIEW));
      g_assert_null (find_widget (window, QP_TYPE_GRAPH_VIEW));
    }
}

static int
count_lines (QpWindow *window)
{
  const QpReport *report = qp_analysis_get_report (get_analysis (window));

  return report != NULL ? report->n_candidates : 0;
}

static void
test_lines (QpWindow *window)
{
  const QpRecord *record;
  GtkDropDown *lines;

  start (window, 0, 0);
  record = qp_window_get_record (window);
  act (window, "analyse", NULL);
  lines = find_widget (find_widget (window, QP_TYPE_ANALYSIS_VIEW), GTK_TYPE_DROP_DOWN);
  gtk_drop_down_set_selected (lines, 7);
  wait_until (count_lines (window) == 8);
  gtk_drop_down_set_selected (lines, 0);
  wait_until (count_lines (window) == 1
              && qp_analysis_get_report (get_analysis (window))->candidates[0].length >= 4);

  wait_for_frame (GTK_WIDGET (window));
  xdotool ("mousemove 5 300 key v");
  wait_until (qp_record_get_cursor (get_shown_record (window)) == 3);
  xdotool ("key Right Right Left");
  wait_until (qp_record_get_cursor (get_shown_record (window)) == 4);
  xdotool ("key Escape");
  wait_until (get_shown_record (window) == record);
  g_assert_null (qp_record_get_current (record)->node->child);

  xdotool ("key v");
  click_label (window, "Keep as a Variation");
  wait_until (toast_says (window, "Kept as a variation"));
  g_assert_cmpuint (qp_record_get_cursor (record), ==, 2);
  g_assert_null (qp_node_get_move (qp_record_get_current (record)->node->child));
  g_assert_nonnull (qp_record_get_current (record)->node->child->sibling->child);
  act (window, "undo", NULL);
  g_assert_null (qp_record_get_current (record)->node->child);
}

static void
test_another_in_analysis (QpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      QpMove best;

      start (window, i, 0);
      act (window, "analyse", NULL);
      best = wait_for_advice (window);
      act (window, "another-move", NULL);
      g_assert_cmpuint (wait_for_advice (window), !=, best);
      click_label (window, "Allow All");
      wait_until (!qp_analysis_is_confined (get_analysis (window)));
      act (window, "analyse", NULL);
    }
}

static void
test_another_from_computer (QpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      QpMove tried[3];

      driver_start_game (window, games[i].id, games[i].options, 0, 1);
      act (window, "play", games[i].first_move);
      g_assert_false (is_enabled (window, "another-move"));
      for (guint k = 0; k < G_N_ELEMENTS (tried); k++)
        {
          wait_until (is_enabled (window, "another-move"));
          tried[k] = qp_record_get_current (qp_window_get_record (window))->move;
          g_assert_cmpuint (count_moves (window), ==, 2);
          g_assert_true (qp_record_is_at_main_end (qp_window_get_record (window)));
          act (window, "another-move", NULL);
        }
      g_assert_true (tried[0] != tried[1] && tried[0] != tried[2] && tried[1] != tried[2]);
    }
}

static void
test_region (QpWindow *window)
{
  const QpReport *report;

  driver_start_game (window, "go", "size=9", 0, 0);
  act (window, "analyse-region", NULL);
  wait_for_frame (GTK_WIDGET (window));
  drag_in (GTK_WIDGET (get_board (window)), qp_board_view_locate (get_board (window), 0, 0),
           qp_board_view_locate (get_board (window), 2, 1));
  wait_until (is_on (window, "analyse") && count_lines (window) > 1);
  report = qp_analysis_get_report (get_analysis (window));
  for (int i = 0; i < report->n_candidates; i++)
    {
      div_t place = div (qp_move_to (report->candidates[i].line[0]), 9);

      g_assert_true (place.rem >= 0 && place.rem <= 2 && place.quot <= 1);
    }
  act (window, "escape", NULL);
  g_assert_false (qp_analysis_is_confined (get_analysis (window)));
}

static void
test_analysis_stays_on (QpWindow *window)
{
  start (window, 0, 0);
  act (window, "analyse", NULL);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)),
                          "4k4/R8/1R7/9/9/9/9/9/9/3K5 w - - 0 1");
  act (window, "paste", NULL);
  wait_until (find_label (GTK_WIDGET (window), "Red wins in 1") != NULL);
  g_assert_nonnull (find_label (GTK_WIDGET (window), "Mate in 1"));
  driver_start_game (window, "gomoku", "", 0, 0);
  g_assert_false (is_on (window, "analyse"));
}

/* Black has the three columns at the left and a dead stone in them, and White the four at the
 * right. */
static void
test_count (QpWindow *window)
{
  open_text (window, "(;SZ[9]RU[Japanese]KM[6.5]AB[da:di]AW[ea:ei][ba])");
  xdotool ("mousemove 5 300 key s");
  wait_until (find_label (GTK_WIDGET (window), "White leads by 14.5") != NULL);
  for (const char *const *text =
         (const char *[]){ "Territory", "Prisoners", "Komi", "27", "36", "6.5", "42.5", NULL };
       *text != NULL; text++)
    g_assert_nonnull (find_label (find_widget (window, QP_TYPE_COUNT_VIEW), *text));

  click_at (window, 1, 0);
  wait_until (find_label (GTK_WIDGET (window), "White leads by 42.5") != NULL);
  act (window, "escape", NULL);
  g_assert_false (is_on (window, "count"));
  click_at (window, 1, 4);
  wait_until (count_moves (window) == 1);
}

/* White's second move costs most, then Black's third, then White's first. */
#define REVIEWED                                                                                   \
  "(;SZ[9]QE[500]QL[0 0];B[ee]QE[500 0]QL[0 0];W[bb]QE[600 80]QL[40 40];B[cg]QE[600 0]QL[40 0]"    \
  "(;W[aa]QE[950 400]QL[240 200];B[ii]QE[800 200]QL[140 100];W[gg]QE[800 0]QL[140 0])(;W[gd]QM[];B[gf]))"

static void
press_for_step (QpWindow *window, const char *key, guint step)
{
  xdotool ("mousemove 5 300 key %s", key);
  wait_until (qp_record_get_cursor (qp_window_get_record (window)) == step);
}

/* The second of the two buttons that follow "Both". */
static GtkToggleButton *
find_second_side (QpWindow *window)
{
  GtkWidget *both = gtk_widget_get_parent (find_label (GTK_WIDGET (window), "Both"));

  return GTK_TOGGLE_BUTTON (gtk_widget_get_last_child (gtk_widget_get_parent (both)));
}

static void
test_mistakes (QpWindow *window)
{
  open_text (window, REVIEWED);
  act (window, "first", NULL);
  press_for_step (window, "n", 4);
  wait_until (is_blue (window, 6, 3.38));
  press_for_step (window, "n", 5);
  press_for_step (window, "n", 2);
  press_for_step (window, "shift+n", 5);

  gtk_toggle_button_set_active (find_second_side (window), TRUE);
  g_assert_nonnull (find_label (GTK_WIDGET (window), "2 mistakes"));
  press_for_step (window, "n", 4);
  press_for_step (window, "n", 2);
  press_for_step (window, "n", 4);

  act (window, "better-line", NULL);
  g_assert_cmpstr (qp_node_get_move (qp_record_get_current (qp_window_get_record (window))->node),
                   ==, "gd");
  press_for_step (window, "n", 2);
}

static void
test_graph (QpWindow *window)
{
  open_text (window, REVIEWED);
  wait_until (find_label (GTK_WIDGET (window), "Move 6 · Black leads by 14.0") != NULL);
  click_label (find_widget (window, QP_TYPE_GRAPH_VIEW), "Win rate");
  wait_until (find_label (GTK_WIDGET (window), "Move 6 · Black 80%") != NULL);
  g_assert_false (qp_settings_get_flag (qp_window_get_settings (window), "graph-points"));
}

static void
test_try_again (QpWindow *window)
{
  g_autofree char *before = NULL;

  open_text (window, REVIEWED);
  press_for_step (window, "Home n", 4);
  before = qp_test_sgf (qp_window_get_record (window));
  press_for_step (window, "r", 3);
  wait_until (find_label (GTK_WIDGET (window), "Find a better move than 4. A9") != NULL);
  click_at (window, 6, 3);
  wait_until (find_label (GTK_WIDGET (window), "Solved!") != NULL);

  click_label (window, "Next Mistake");
  wait_until (find_label (GTK_WIDGET (window), "Find a better move than 5. J1") != NULL);
  click_label (window, "Done");
  wait_until (get_shown_record (window) == qp_window_get_record (window));
  g_assert_cmpuint (qp_record_get_cursor (qp_window_get_record (window)), ==, 5);
  assert_text (qp_test_sgf (qp_window_get_record (window)), before);
}

/* It counts nodes, so under a sanitizer it takes long. It must only keep moving. */
static void
wait_for_review (QpReviewView *view)
{
  GtkProgressBar *bar = find_widget (view, GTK_TYPE_PROGRESS_BAR);

  while (qp_review_view_is_running (view))
    {
      double done = gtk_progress_bar_get_fraction (bar);

      wait_until (!qp_review_view_is_running (view) || gtk_progress_bar_get_fraction (bar) > done);
    }
}

/* A game that is played from just before the blunder, so that there is little to review. */
static void
start_late (QpWindow *window, guint index)
{
  g_autoptr (QpMatch) early =
    qp_match_new (qp_test_start (games[index].id, games[index].options, games[index].moves));
  g_autoptr (QpScene) scene = qp_match_build_scene (early);
  QpRecord *record = qp_edit_start_from (early, scene, QP_SIDE_FIRST, NULL);
  g_autoptr (QpMatch) match = qp_match_new_game (record, (int[]){ 0, 0 });

  qp_window_start_match (window, match);
  wait_until (qp_window_get_record (window) == record);
}

static void
test_review (QpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      guint step;

      /* The registry's own copy of the table: so plain a blunder needs no full look. */
      ((QpAi *) qp_test_game (games[i].id)->ai)->bench_nodes /= 5;
      start_late (window, i);
      act (window, "play", games[i].blunder);
      step = qp_record_get_cursor (qp_window_get_record (window));
      act (window, "play", games[i].reply);
      act (window, "resign", NULL);
      click_label (window, "Review");
      wait_until (find_widget (window, QP_TYPE_REVIEW_VIEW) != NULL);
      act (window, "cancel-review", NULL);
      g_assert_null (find_widget (window, QP_TYPE_REVIEW_VIEW));

      act (window, "review", NULL);
      wait_for_review (find_widget (window, QP_TYPE_REVIEW_VIEW));
      wait_for_frame (GTK_WIDGET (window));
      {
        GtkWidget *graph = qp_graph_view_get_area (find_widget (window, QP_TYPE_GRAPH_VIEW));

        click_in (graph,
                  GRAPHENE_POINT_INIT (
                    (float) gtk_widget_get_width (graph) * (float) step / (float) (step + 1), 20));
      }
      wait_until (qp_record_get_cursor (qp_window_get_record (window)) == step);
      click_label (window, "Try Again");
      wait_until (get_shown_record (window) != qp_window_get_record (window));
      act (window, "play", games[i].blunder);
      wait_until (find_label (GTK_WIDGET (window), "That does not work. Try again.") != NULL);
    }
}

static void
test_coach (QpWindow *window)
{
  g_object_set (qp_window_get_settings (window), "coach", TRUE, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      guint count;

      start (window, i, 5);
      count = count_moves (window);
      act (window, "play", games[i].blunder);
      wait_until (count_moves (window) == count + 2);
      click_label (window, "Take It Back");
      wait_until (qp_record_get_cursor (qp_window_get_record (window)) == count);
      g_assert_null (find_label (GTK_WIDGET (window), "Take It Back"));
    }
}

/* This opening loses for Black. The top level thinks for longer than the coach does. */
static void
test_coach_in_opening (QpWindow *window)
{
  g_object_set (qp_window_get_settings (window), "coach", TRUE, NULL);
  driver_start_game (window, "gomoku", "rules=renju", 0, 0);
  act (window, "play", "h8");
  act (window, "play", "i9");
  qp_match_set_level (qp_window_get_match (window), QP_SIDE_SECOND, QP_MAX_LEVEL);
  act (window, "play", "f6");
  wait_until (count_moves (window) == 4);
  g_assert_null (find_label (GTK_WIDGET (window), "Take It Back"));
}

static gboolean
is_listed (QpWindow *window, const char *command)
{
  g_auto (GStrv) commands =
    qp_settings_list_engines (qp_window_get_settings (window), qp_window_get_game (window));

  return g_strv_contains ((const char *const *) commands, command);
}

static void
test_engines (QpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      g_autofree char *program = g_shell_quote (g_getenv ("QP_TEST_CLI"));
      g_autofree char *command = g_strdup_printf ("%s engine %s --level 6", program, games[i].id);
      g_autofree char *title =
        g_strdup_printf ("Engines for %s", qp_game_get_name (qp_test_game (games[i].id)));
      GtkWindow *form;
      guint count;

      start (window, i, 0);
      count = count_moves (window);
      gtk_widget_activate_action (GTK_WIDGET (window), "win.set-engine", "(ss)",
                                  games[i].first_side, command);
      g_assert_true (toast_says (window, "is not among the engines"));

      act (window, "engines", NULL);
      form = wait_for_window (title);
      gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (form)), command);
      click_label (form, "Add");
      wait_until (is_listed (window, command));
      gtk_window_destroy (form);

      gtk_widget_activate_action (GTK_WIDGET (window), "win.set-engine", "(ss)",
                                  games[i].first_side, command);
      wait_until (count_moves (window) == count + 1);
      qp_settings_set_analyst (qp_window_get_settings (window), qp_window_get_game (window),
                               command);
      act (window, "analyse", NULL);
      g_assert_cmpuint (wait_for_advice (window), !=, QP_MOVE_NONE);
    }
}

/* White has three points in a row in the corner. */
static void
test_group (QpWindow *window)
{
  driver_start_game (window, "go", "size=19", 0, 0);
  for (const char *const *move = (const char *[]){ "A17", "A18", "B17", "B18", "C17", "C18", "D17",
                                                   "D18", "E18", "D19", "E19", NULL };
       *move != NULL; move++)
    act (window, "play", *move);
  wait_for_frame (GTK_WIDGET (window));

  act (window, "ask-group", NULL);
  click_at (window, 9, 9);
  wait_until (toast_says (window, "no stone there"));
  act (window, "ask-group", NULL);
  click_at (window, 1, 1);
  wait_until (toast_says (window, "if their owner plays first. The key point is B19"));
  g_assert_cmpuint (count_moves (window), ==, 11);
  click_at (window, 1, 0);
  wait_until (count_moves (window) == 12);
}

static gboolean
names_network (QpSettings *settings)
{
  g_autofree char *path = qp_settings_get_text (settings, "network");

  return *path != '\0';
}

static void
test_bad_network (QpWindow *window)
{
  g_autofree char *path = g_build_filename (g_getenv ("QP_TEST_SAMPLES"), "game.gib", NULL);

  g_object_set (qp_window_get_settings (window), "network", path, NULL);
  wait_until (!names_network (qp_window_get_settings (window)));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/study/analysis", test_analysis);
  driver_add_test ("/study/lines", test_lines);
  driver_add_test ("/study/another-move-in-analysis", test_another_in_analysis);
  driver_add_test ("/study/another-move-from-the-computer", test_another_from_computer);
  driver_add_test ("/study/a-region", test_region);
  driver_add_test ("/study/analysis-stays-on", test_analysis_stays_on);
  driver_add_test ("/study/count", test_count);
  driver_add_test ("/study/mistakes-by-cost", test_mistakes);
  driver_add_test ("/study/graph", test_graph);
  driver_add_test ("/study/try-again", test_try_again);
  driver_add_test ("/study/review", test_review);
  driver_add_test ("/study/coach", test_coach);
  driver_add_test ("/study/coach-in-opening", test_coach_in_opening);
  driver_add_test_alone ("/study/a-bad-network-is-dropped", qp_network_controller_get_type,
                         test_bad_network);
  driver_add_test ("/study/a-group", test_group);
  driver_add_test ("/study/engines", test_engines);
  return qp_test_run ();
}
