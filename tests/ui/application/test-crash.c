/* Ends the real program in the middle of a game, gently or not, and looks at the next start. */
#include "driver.h"
#include "qp-paths.h"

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

/* The most moves that any autosave has. */
static guint
count_autosaved_moves (void)
{
  g_autofree char *folder = qp_get_autosave_dir ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint most = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, ".sgf"))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);
        g_autoptr (QpRecord) record = qp_test_open (path);

        most = MAX (most, qp_record_get_length (record) - 1);
      }
  return most;
}

static void
continue_game (QpWindow *window)
{
  qp_window_show_start_page (window);
  click_label (window, "Gomoku · ? moves");
  wait_until (count_moves (window) > 0);
  g_assert_cmpuint (count_moves (window), ==, 5);
  g_assert_false (get_status (window)->thinking);
}

static void
test_kill (QpWindow *window)
{
  g_autoptr (GSubprocess) process = play_five_moves ();

  wait_until (count_autosaved_moves () == 5);
  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL) && g_subprocess_get_if_signaled (process));
  continue_game (window);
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
  continue_game (window);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  driver_add_test ("/program/after-a-kill-the-game-is-offered", test_kill);
  driver_add_test ("/program/quitting-is-silent-and-loses-nothing", test_quit);
  return qp_test_run ();
}
