#include "driver.h"
#include "qp-analysis-view.h"
#include "qp-problem.h"
#include "qp-puzzle-window.h"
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
} games[] = {
  { "xiangqi", "", "h2e2 h9g7", "e2e6", "g7e6", "red" },
  { "go", "size=9", "E5 E4 D5 D4 F5 F4 E6 G5 G6 F6 pass E7 pass G7", "A1", "D6", "black" },
  { "gomoku", "", "h8 c13 i8 d13 j8 k8 h7 e13", "o1", "f13", "black" },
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
shows_best_move (QpWindow *window)
{
  int columns = qp_window_get_game (window)
                  ->board->get_grid (qp_record_get_position (qp_window_get_record (window)))
                  .columns;
  QpMove move = wait_for_advice (window);
  div_t to = div (qp_move_to (move), columns),
        from = qp_move_from (move) != QP_POINT_NONE ? div (qp_move_from (move), columns) : to;
  guint32 color = get_screen_color (window, to.rem + (from.rem - to.rem) * 0.1,
                                    to.quot + (from.quot - to.quot) * 0.1
                                      + (qp_move_from (move) == QP_POINT_NONE) * 0.35);

  return (color & 0xff) > (color >> 16) + 60;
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
      act (window, "analyse", NULL);
      g_assert_null (find_widget (window, QP_TYPE_ANALYSIS_VIEW));
    }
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

static void
test_review (QpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      GtkWindow *retry;
      guint step;

      start (window, i, 0);
      act (window, "play", games[i].blunder);
      step = qp_record_get_cursor (qp_window_get_record (window));
      act (window, "play", games[i].reply);
      act (window, "resign", NULL);
      click_label (window, "Review");
      wait_until (find_widget (window, QP_TYPE_REVIEW_VIEW) != NULL);
      act (window, "cancel-review", NULL);
      g_assert_false (gtk_widget_get_visible (find_widget (window, QP_TYPE_REVIEW_VIEW)));

      act (window, "review", NULL);
      wait_for_review (find_widget (window, QP_TYPE_REVIEW_VIEW));
      wait_for_frame (GTK_WIDGET (window));
      {
        GtkWidget *graph = qp_review_view_get_graph (find_widget (window, QP_TYPE_REVIEW_VIEW));

        click_in (graph,
                  GRAPHENE_POINT_INIT (
                    (float) gtk_widget_get_width (graph) * (float) step / (float) (step + 1), 20));
      }
      wait_until (qp_record_get_cursor (qp_window_get_record (window)) == step);
      click_label (window, "Try Again");
      retry = wait_for_window ("Try Again");
      gtk_widget_activate_action (GTK_WIDGET (retry), "win.play", "s", games[i].blunder);
      wait_until (find_label (GTK_WIDGET (retry), "That does not work. Try again.") != NULL);
      gtk_window_destroy (retry);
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

static void
click_point (QpPuzzleWindow *window, QpPoint point, int columns)
{
  QpBoardView *board = qp_puzzle_window_get_board (window);
  div_t place = div (point, columns);

  if (point != QP_POINT_NONE)
    click_in (GTK_WIDGET (board), qp_board_view_locate (board, place.rem, place.quot));
}

/* By hints alone. */
static void
solve (QpPuzzleWindow *window)
{
  const QpPuzzleState *state = qp_puzzle_get_state (qp_puzzle_window_get_puzzle (window));
  const QpRecord *record =
    qp_match_get_record (qp_puzzle_get_match (qp_puzzle_window_get_puzzle (window)));
  int columns =
    qp_record_get_game (record)->board->get_grid (qp_record_get_position (record)).columns;

  for (int found = 0; state->phase != QP_PUZZLE_SOLVED; found++)
    {
      QpMove move;

      click_label (window, "Hint");
      wait_until (state->n_hints == 1);
      move = state->hint;
      click_point (window, qp_move_from (move), columns);
      click_point (window, qp_move_to (move), columns);
      wait_until (state->n_found > found);
    }
}

static void
test_puzzles (QpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    for (int number = 1; number <= 2; number++)
      {
        g_autoptr (QpCollection) set = qp_problem_load_set (qp_test_game (games[i].id));
        g_autofree char *title =
          g_strdup_printf ("%s Puzzles", qp_game_get_name (qp_test_game (games[i].id)));
        GtkWindow *puzzles;
        g_auto (GStrv) solved = NULL;
        g_autofree char *id = qp_problem_get_id (g_ptr_array_index (set->roots, number - 1));

        act (window, "puzzles", games[i].id);
        solve (QP_PUZZLE_WINDOW (puzzles = wait_for_window (title)));
        g_assert_nonnull (find_label (GTK_WIDGET (puzzles), "Solved!"));
        solved =
          qp_settings_get_solved (qp_window_get_settings (window), qp_test_game (games[i].id));
        g_assert_cmpstr (solved[number - 1], ==, id);
        gtk_window_destroy (puzzles);
      }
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
      wait_until (find_label (GTK_WIDGET (form), command) != NULL);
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
  driver_add_test ("/study/review", test_review);
  driver_add_test ("/study/coach", test_coach);
  driver_add_test ("/study/puzzles", test_puzzles);
  driver_add_test_alone ("/study/a-bad-network-is-dropped", qp_network_controller_get_type,
                         test_bad_network);
  driver_add_test ("/study/a-group", test_group);
  driver_add_test ("/study/engines", test_engines);
  return qp_test_run ();
}
