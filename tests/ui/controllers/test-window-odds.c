/* Handicaps, opening rules and the offer of a draw, from the New Game form on. */
#include "driver.h"

static GtkWindow *
open_form (QpWindow *window, const char *game)
{
  act (window, "new-with-options", game);
  return wait_for_window ("New Game");
}

/* Chooses @label in whichever drop-down under @root has it. */
static gboolean
choose (gpointer root, const char *label)
{
  GListModel *model = GTK_IS_DROP_DOWN (root) ? gtk_drop_down_get_model (root) : NULL;

  for (guint i = 0; model != NULL && i < g_list_model_get_n_items (model); i++)
    if (g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (model), i), label))
      {
        gtk_drop_down_set_selected (root, i);
        return TRUE;
      }
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (choose (child, label))
      return TRUE;
  return FALSE;
}

static QpMatch *
start (QpWindow *window, GtkWindow *form)
{
  g_signal_emit_by_name (form, "accepted");
  wait_until (qp_window_get_match (window) != NULL);
  return qp_window_get_match (window);
}

static void
test_xiangqi (QpWindow *window)
{
  GtkWindow *form = open_form (window, "xiangqi");
  g_autoptr (QpMatch) match = NULL;

  g_assert_true (choose (form, "Red gives a horse"));
  g_assert_true (choose (form, "Main time, and a limit per move"));
  match = g_object_ref (start (window, form));
  assert_text (qp_time_control_format (qp_match_get_time_control (match)), "10m,30s/move");
  g_assert_cmpint (qp_match_get_level (match, QP_SIDE_SECOND), ==, QP_LEVEL_HUMAN);
  wait_until (count_moves (window) == 1);
  wait_until (find_label (GTK_WIDGET (window), "30 s a move") != NULL);

  act (window, "rematch", NULL);
  wait_until (qp_window_get_match (window) != match);
  g_assert_cmpint (qp_match_get_level (qp_window_get_match (window), QP_SIDE_SECOND), ==,
                   QP_LEVEL_HUMAN);
}

static void
test_draw (QpWindow *window)
{
  driver_start_game (window, "xiangqi", "handicap=chariot", 0, 1);
  act (window, "offer-draw", NULL);
  wait_until (toast_says (window, "declines the draw"));

  driver_start_game (window, "xiangqi", "handicap=chariot", 1, 0);
  act (window, "offer-draw", NULL);
  wait_until (get_status (window)->phase == QP_PHASE_OVER);
  g_assert_cmpint (get_status (window)->result.winner, ==, QP_SIDE_NONE);
}

static void
test_go (QpWindow *window)
{
  GtkWindow *form = open_form (window, "go");

  click_label (form, "13×13");
  wait_until (gtk_spin_button_get_value (find_widget (form, GTK_TYPE_SPIN_BUTTON)) == 13);
  click_label (form, "The computer never resigns");
  wait_until (gtk_check_button_get_active (GTK_CHECK_BUTTON (
    gtk_widget_get_parent (find_label (GTK_WIDGET (form), "The computer never resigns")))));
  start (window, form);
  g_assert_cmpstr (qp_props_get (qp_record_get_root (qp_window_get_record (window)), "SZ"), ==,
                   "13");
  g_assert_true (qp_settings_get_flag (qp_window_get_settings (window), "never-resign"));
  g_assert_false (is_enabled (window, "offer-draw"));

  driver_start_game (window, "go", "size=9;handicap=2;placement=free", 0, 1);
  click_at (window, 2, 2);
  wait_until (find_label (GTK_WIDGET (window), "Place the last handicap stone") != NULL);
  click_at (window, 3, 2);
  wait_until (count_moves (window) == 3);
  g_assert_cmpint (qp_record_get_current (qp_window_get_record (window))->side, ==, QP_SIDE_SECOND);
}

static void
test_gomoku (QpWindow *window)
{
  driver_start_game (window, "gomoku", "opening=yamaguchi", 0, 0);
  click_at (window, 7, 7);
  click_at (window, 7, 6);
  click_at (window, 7, 5);
  click_label (window, "Offer 2");
  click_label (window, "Swap Colours");
  wait_until (qp_match_is_swapped (qp_window_get_match (window))
              && qp_record_get_cursor (qp_window_get_record (window)) == 5);
  click_at (window, 7, 4);
  click_at (window, 6, 7);
  click_at (window, 8, 7);
  wait_until (toast_says (window, "mirror image"));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/window/odds/the-person-gets-the-horse-and-keeps-it", test_xiangqi);
  driver_add_test ("/window/odds/a-draw-is-offered-to-the-computer", test_draw);
  driver_add_test ("/window/odds/a-usual-size-and-free-stones", test_go);
  driver_add_test ("/window/odds/an-opening-is-declared-and-swapped", test_gomoku);
  return qp_test_run ();
}
