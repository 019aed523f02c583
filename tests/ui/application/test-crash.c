/* Ends the real program in the middle of a game, gently or not, and looks at the next start. */
#include "driver.h"

/* Plays five moves between two people. Sounds are on, and there is no sound device. */
static GSubprocess *
play_five_moves (void)
{
  GSubprocess *process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
                                           g_getenv ("QP_TEST_WINDOW"), "--game", "gomoku", NULL);

  wait_until (act_remotely (WINDOW_PATH, "set-level", "[<('white', 0)>]"));
  for (int row = 1; row <= 5; row++)
    {
      g_autofree char *move = g_strdup_printf ("[<'h%d'>]", row);

      qp_test_idle (250);
      g_assert_true (act_remotely (WINDOW_PATH, "play", move));
    }
  return process;
}

static void
continue_game (QpWindow *window, guint least)
{
  qp_window_show_start_page (window);
  click_label (window, "Gomoku · ? moves");
  wait_until (count_moves (window) > 0);
  g_assert_cmpuint (count_moves (window), >=, least);
  g_assert_false (get_status (window)->thinking);
}

static void
test_kill (QpWindow *window)
{
  g_autoptr (GSubprocess) process = play_five_moves ();

  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL) && g_subprocess_get_if_signaled (process));
  continue_game (window, 4);
}

static void
test_quit (QpWindow *window)
{
  g_autoptr (GSubprocess) process = play_five_moves ();
  g_autofree char *complaints = NULL;

  act_remotely ("/io/github/qipan/Qipan", "quit", "[]");
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &complaints, NULL));
  g_assert_cmpstr (complaints, ==, "");
  g_assert_true (g_subprocess_get_successful (process));
  continue_game (window, 5);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/program/after-a-kill-the-game-is-offered", test_kill);
  driver_add_test ("/program/quitting-is-silent-and-loses-nothing", test_quit);
  return qp_test_run ();
}
