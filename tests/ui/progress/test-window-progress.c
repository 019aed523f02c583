/* The opponent that follows results, mistakes from a review, and the page of progress. */
#include "driver.h"
#include "qp-person-button.h"
#include "qp-progress-page.h"
#include "qp-seat-editor.h"

static QpProgress *
get_progress (QpWindow *window)
{
  return qp_window_get_config (window)->progress;
}

static int
get_level (QpWindow *window)
{
  QpMatch *match = qp_window_get_match (window);

  return match != NULL ? MAX (qp_match_get_level (match, QP_SIDE_FIRST),
                              qp_match_get_level (match, QP_SIDE_SECOND))
                       : -1;
}

static void
test_opponent (QpWindow *window)
{
  const QpGame *game = qp_test_game ("gomoku");
  GtkWindow *form;
  GtkWidget *seat;
  QpFollowedGame followed;

  act (window, "new-game", "gomoku");
  wait_until (get_level (window) == 3);
  g_assert_false (qp_progress_is_loaded (get_progress (window)));
  act (window, "resign", NULL);
  wait_until (find_label (GTK_WIDGET (window), "White wins · Next game: level 1") != NULL);
  act (window, "rematch", NULL);
  wait_until (get_level (window) == 1);
  g_assert_cmpint (qp_match_find_person (qp_window_get_match (window)), ==, QP_SIDE_SECOND);

  wait_until (is_enabled (window, "hint"));
  act (window, "hint", NULL);
  wait_until (qp_followed_game_read (qp_window_get_record (window), &followed) && followed.helped);

  act (window, "new-with-options", "gomoku");
  form = wait_for_window ("New Game");
  wait_until (find_label (GTK_WIDGET (form), "This game: level 1\nAfter a win: level 2*") != NULL);
  for (seat = find_widget (form, QP_TYPE_SEAT_EDITOR);
       !QP_IS_SEAT_EDITOR (seat) || qp_seat_editor_get_level (QP_SEAT_EDITOR (seat)) != 1;)
    seat = gtk_widget_get_next_sibling (seat);
  gtk_range_set_value (find_widget (seat, GTK_TYPE_SCALE), 6);
  g_signal_emit_by_name (form, "accepted");
  wait_until (get_level (window) == 6);
  g_assert_false (qp_settings_get_following (qp_window_get_settings (window), game));
  g_assert_null (qp_props_get (qp_record_get_root (qp_window_get_record (window)), "QLD"));
}

/* Red gives the chariot to a soldier. */
static void
test_mistakes (QpWindow *window)
{
  g_autoptr (QpMatch) match = qp_match_new (
    qp_test_import ("(;GM[7]QW[0]QB[1]RE[0]FEN[3k5/9/9/9/9/1R7/9/9/p8/4K4 w];W[b4b1];B[a1b1])"));

  qp_window_start_match (window, match);
  wait_until (qp_window_get_match (window) == match);
  act (window, "review", NULL);
  wait_until (toast_says (window, "1 of your mistakes was saved"));
}

static void
keep_text (char **slot, const char *text)
{
  g_free (*slot);
  *slot = g_strdup (text);
}

static void
test_page (QpWindow *window)
{
  const QpGame *game = qp_test_game ("gomoku");
  const QpChoice *theme = game->study->themes;
  QpProgress *progress = get_progress (window);
  g_autoptr (QpSyllabus) syllabus = qp_syllabus_new (game);
  GtkWidget *page = qp_progress_page_new (progress), *people = qp_person_button_new (progress);
  GtkWindow *frame = g_object_new (GTK_TYPE_WINDOW, "child", page, "titlebar", people,
                                   "default-width", 800, "default-height", 800, NULL);
  g_autofree char *chosen = NULL;
  GtkWindow *form;

  qp_syllabus_add_lesson (syllabus, (QpLessonEntry){ "threes", "Threes", "Basics" });
  qp_syllabus_add_lesson (syllabus, (QpLessonEntry){ "fours", "<b>Fours", "Basics" });
  qp_syllabus_add_puzzle (syllabus, (QpPuzzleEntry){ "a", theme->id, 600 });
  qp_progress_page_set_syllabus (QP_PROGRESS_PAGE (page), syllabus);
  g_signal_connect_swapped (page, "subject-chosen", G_CALLBACK (keep_text), &chosen);
  g_signal_connect_swapped (page, "lesson-chosen", G_CALLBACK (keep_text), &chosen);
  qp_progress_note_lesson (progress, game, "threes");
  qp_progress_note_puzzle (progress, game, &(QpPuzzleEntry){ "a", theme->id, 600 }, FALSE);
  qp_progress_load (progress);
  gtk_window_present (frame);

  click_label (page, "0 of 1 solved");
  wait_until (g_strcmp0 (chosen, theme->id) == 0);
  click_label (page, "Next: <b>Fours");
  wait_until (g_strcmp0 (chosen, "fours") == 0);
  g_assert_nonnull (find_label (page, "The next comes back in * minutes."));

  gtk_widget_activate_action (people, "person.add", NULL);
  form = wait_for_window ("Add a Person");
  g_signal_emit_by_name (form, "accepted");
  wait_until (find_label (GTK_WIDGET (form), "Type a name") != NULL);
  gtk_editable_set_text (find_widget (form, GTK_TYPE_ENTRY), "<i>小/明");
  g_signal_emit_by_name (form, "accepted");
  wait_until (find_label (people, "<i>小/明") != NULL && find_label (page, "0 of 2 done") != NULL);

  gtk_widget_activate_action (people, "person.remove", NULL);
  g_signal_emit_by_name (wait_for_window ("Remove a Person"), "accepted");
  wait_until (find_label (page, "1 of 2 done") != NULL && count_toplevels () == 2);
  gtk_window_destroy (frame);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/window/progress/the-opponent-follows-until-a-level-is-chosen", test_opponent);
  driver_add_test ("/window/progress/a-review-keeps-the-players-mistakes", test_mistakes);
  driver_add_test ("/window/progress/the-page-shows-the-current-person", test_page);
  return qp_test_run ();
}
