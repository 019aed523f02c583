#include "driver.h"
#include "qp-puzzle-view.h"

static QpPuzzle *
get_puzzle (GtkWindow *window)
{
  return qp_puzzle_view_get_puzzle (find_widget (window, QP_TYPE_PUZZLE_VIEW));
}

static const QpStanding *
get_standing (QpWindow *window, const char *game)
{
  return qp_progress_get_standing (qp_window_get_config (window)->progress, qp_test_game (game));
}

static void
wait_for_label (GtkWindow *window, const char *text)
{
  wait_until (find_label (GTK_WIDGET (window), text) != NULL);
}

static void
play (GtkWindow *window, const char *move)
{
  qp_puzzle_set_pace (get_puzzle (window), 0);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.play", "s", move);
}

static void
open_file (QpWindow *window, const char *name, const char *text)
{
  g_autofree char *path = qp_test_path (name);

  g_file_set_contents (path, text, -1, NULL);
  act (window, "open-puzzle-file", path);
}

static void
click_point (GtkWindow *window, QpPoint point, int columns)
{
  QpBoardView *board = find_widget (window, QP_TYPE_BOARD_VIEW);
  div_t place = div (point, columns);

  if (point != QP_POINT_NONE)
    click_in (GTK_WIDGET (board), qp_board_view_locate (board, place.rem, place.quot));
}

/* By hints alone. */
static void
solve (GtkWindow *window)
{
  const QpPuzzleState *state = qp_puzzle_get_state (get_puzzle (window));
  const QpRecord *record = qp_match_get_record (qp_puzzle_get_match (get_puzzle (window)));
  int columns =
    qp_record_get_game (record)->board->get_grid (qp_record_get_position (record)).columns;

  qp_puzzle_set_pace (get_puzzle (window), 0);
  for (int found = 0; state->phase != QP_PUZZLE_SOLVED; found++)
    {
      QpMove move;

      click_label (window, "Hint");
      wait_until (state->n_hints > 0);
      move = state->hint;
      click_point (window, qp_move_from (move), columns);
      click_point (window, qp_move_to (move), columns);
      wait_until (state->n_found > found);
    }
}

/* A hint makes it a miss, though it counts as solved. */
static void
test_rated (QpWindow *window)
{
  static const char *const games[][2] = { { "xiangqi", "Xiangqi Puzzles" },
                                          { "go", "Go Puzzles" },
                                          { "gomoku", "Gomoku Puzzles" } };

  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      GtkWindow *puzzles;

      act (window, "puzzles", games[i][0]);
      puzzles = wait_for_window (games[i][1]);
      wait_for_label (puzzles, "Your rating: " G_STRINGIFY (QP_FIRST_RATING));
      gtk_widget_activate_action (GTK_WIDGET (puzzles), "win.pick", "i", 1);
      solve (puzzles);
      g_assert_nonnull (find_label (GTK_WIDGET (puzzles), "Solved!"));
      g_assert_cmpint (qp_standing_get_rating (get_standing (window, games[i][0])), <,
                       QP_FIRST_RATING);
      gtk_widget_activate_action (GTK_WIDGET (puzzles), "win.browse", NULL);
      g_assert_cmpint (
        gtk_spin_button_get_value_as_int (find_widget (puzzles, GTK_TYPE_SPIN_BUTTON)), ==, 2);
    }
  gtk_window_destroy (wait_for_window ("Gomoku Puzzles"));
}

/* The game in hand stays, and the problem is analysed in another window. */
static void
test_problem_file (QpWindow *window)
{
  GtkWindow *puzzles;
  QpWindow *other = NULL;

  driver_start_game (window, "gomoku", "", 0, 0);
  open_file (window, "book.sgf", "(;SZ[19]C[A book](;AB[aa]AW[ba];B[bb])(;AB[cc]AW[dc];B[dd]))");
  puzzles = wait_for_window ("book.sgf");
  wait_for_label (puzzles, "Puzzle 1 of 2");
  g_assert_cmpint (qp_board_view_get_look (find_widget (puzzles, QP_TYPE_BOARD_VIEW))->crop.rows,
                   ==, 7);
  play (puzzles, "C17");
  wait_for_label (puzzles, "That is not the file’s answer. Try another move.");
  click_label (puzzles, "Show Answer");
  click_label (puzzles, "Analyse");

  wait_until (count_toplevels () == 3);
  for (GList *open = gtk_application_get_windows (gtk_window_get_application (puzzles)); open;
       open = open->next)
    other = QP_IS_WINDOW (open->data) && open->data != window ? open->data : other;
  wait_until (is_on (other, "analyse"));
  g_assert_cmpuint (qp_record_get_length (qp_window_get_record (other)), ==, 3);
  g_assert_true (qp_window_get_game (window) == qp_test_game ("gomoku"));
  gtk_window_destroy (GTK_WINDOW (other));
  gtk_window_destroy (puzzles);
}

static void
test_lesson (QpWindow *window)
{
  GtkWindow *lesson;

  open_file (window, "twins.sgf", "(;GN[A]QID[a]C[Read.])(;GN[B]QID[a]C[Read.])");
  wait_until (toast_says (window, "“A” and “B” need different names in QID"));
  open_file (window, "bad.sgf", "(;SZ[9]GN[Oops]QID[oops]AB[aa];B[aa]TE[1])");
  wait_until (toast_says (window, "“Oops”, step 1: [aa]: "));

  open_file (window, "class.sgf",
             "(;SZ[9]GN[<b>One</b> & all]QID[one]C[Read <this>.])"
             "(;SZ[9]AW[aa]AB[ba]C[Capture.](;B[ab]TE[1]C[Taken.])(;B[bb]WV[];W[ab]C[It runs.]))");
  lesson = wait_for_window ("class.sgf");
  wait_for_label (lesson, "<b>One</b> & all");
  wait_for_label (lesson, "Read <this>.");
  click_label (lesson, "Continue");
  wait_for_label (lesson, "Lesson 1 · Step 2 of 2");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (lesson), "next"));

  play (lesson, "B8");
  wait_for_label (lesson, "It runs.");
  click_label (lesson, "Try Again");
  wait_until (qp_puzzle_get_state (get_puzzle (lesson))->phase == QP_PUZZLE_ASKING);
  g_assert_false (qp_standing_has_done (get_standing (window, "go"), "one"));
  click_point (lesson, 9, 9);
  wait_for_label (lesson, "Taken.");
  g_assert_true (qp_standing_has_done (get_standing (window, "go"), "one"));

  click_label (lesson, "Finish");
  wait_for_label (lesson, "✓");
  click_label (lesson, "Rules");
  gtk_window_destroy (wait_for_window ("Rules of Go"));
  gtk_window_destroy (lesson);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/learn/rated-puzzles", test_rated);
  driver_add_test ("/learn/a-file-of-problems", test_problem_file);
  driver_add_test ("/learn/a-lesson", test_lesson);
  return qp_test_run ();
}
