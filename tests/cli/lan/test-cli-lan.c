/* The real `qipan-cli host` and `join`, on loopback. */
#include "qp-address.h"
#include "qp-test-lan.h"

typedef struct
{
  GSubprocess *process;
  GAsyncResult *result;
} Run;

static guint16
find_free_port (void)
{
  g_autoptr (GSocket) socket = qp_open_socket ((QpAddress){ 0x7f000001 }, FALSE, NULL);
  g_autoptr (GSocketAddress) address = g_socket_get_local_address (socket, NULL);

  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address));
}

static Run *
start (guint16 port, const char *arguments, const char *input)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                               | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *folder = qp_test_path ("");
  g_autofree char *program = g_shell_quote (g_getenv ("QP_TEST_CLI"));
  g_autofree char *line =
    g_strdup_printf ("%s %s --bind " LOOPBACK " --port %u", program, arguments, port);
  g_auto (GStrv) argv = NULL;
  Run *run = g_new0 (Run, 1);

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  g_subprocess_launcher_set_cwd (launcher, folder);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", folder, TRUE);
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  run->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, NULL);
  g_subprocess_communicate_utf8_async (run->process, input, NULL, qp_test_keep_result,
                                       &run->result);
  return run;
}

/* Returns standard output if @status is 0, and otherwise standard error. A negative one kills. */
static char *
finish (Run *run, int status)
{
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  if (status < 0)
    g_subprocess_force_exit (run->process);
  wait_until (run->result != NULL);
  g_assert_true (
    g_subprocess_communicate_utf8_finish (run->process, run->result, &out, &err, NULL));
  if (status >= 0
      && (!g_subprocess_get_if_exited (run->process)
          || g_subprocess_get_exit_status (run->process) != status))
    g_error ("%s%s", out, err);
  g_object_unref (run->process);
  g_object_unref (run->result);
  g_free (run);
  return status == 0 ? g_steal_pointer (&out) : g_steal_pointer (&err);
}

static char *
read_file (const char *name)
{
  g_autofree char *path = qp_test_path (name);

  return qp_test_read (path);
}

static void
test_piped (void)
{
  guint16 port = find_free_port ();
  Run *host = start (port, "host --game go --size 5 --komi 0.5 --name 主 --keep-chat -o a.sgf",
                     "C3\nC3\nB2\naccept\npass\naccept\n");
  Run *guest =
    start (port, "join " LOOPBACK " --name 客", "\ufeffsay 你好 ]\r\n\r\na1\r\nPASS\r\nundo\r\n");
  g_autofree char *out = NULL;
  g_autofree char *sgf = NULL;

  g_free (finish (guest, 0));
  out = finish (host, 0);
  sgf = read_file ("a.sgf");
  assert_contains (out, "game go black\n");
  assert_contains (out, "chat 客: 你好 ]\n");
  assert_contains (out, "move white A1\nmove black B2\nmove white pass\noffer white undo open\n"
                        "offer white undo accepted\nundo 1\nresult B+F\n");
  assert_contains (sgf, "C[客: 你好 \\]]");
}

static void
test_standing_opponent (void)
{
  guint16 port = find_free_port ();
  Run *host =
    start (port, "host --game reversi --level 1 --time 5 --clock 5+3 --games 3 -o a.sgf", "");
  g_autofree char *first =
    finish (start (port, "join " LOOPBACK " --level 1 --time 5 --games 2 -o b.sgf", ""), 0);
  g_autofree char *second = finish (start (port, "join localhost -o c.sgf", "resign\n"), 0);
  g_autofree char *two = read_file ("b.sgf");
  g_autofree char *one = read_file ("c.sgf");
  g_autofree char *all = g_strconcat (two, one, NULL);

  g_free (finish (host, 0));
  assert_contains (first, "game reversi white\n");
  assert_contains (first, "game reversi black\n");
  assert_contains (second, "result B+R\n");
  assert_text (read_file ("a.sgf"), all);
}

/* The kill comes the moment that the guest has seen a move. */
static void
test_kills (void)
{
  const char *command = "host --game gomoku --level 1 --time 5 --games 2 -o a.sgf";
  guint16 port = find_free_port ();
  Run *host = start (port, command, "");
  g_autoptr (TestLan) guest = qp_test_call (port, NULL);
  g_autofree char *sgf = NULL;
  g_autofree char *moves = NULL;

  wait_until (qp_lan_get_game (guest) != NULL && qp_test_lan_length (guest) == 1);
  qp_match_resign (qp_lan_get_match (guest));
  wait_until (qp_lan_has_question (guest));
  qp_lan_answer (guest, TRUE);
  wait_until (qp_lan_get_side (guest) == QP_SIDE_FIRST);
  g_assert_true (qp_match_play (qp_lan_get_match (guest), qp_move_place (0), NULL));
  wait_until (qp_test_lan_length (guest) == 2);
  g_free (finish (host, -1));

  moves = qp_test_moves (qp_test_lan_record (guest));
  host = start (port, command, "");
  qp_match_resign (qp_lan_get_match (guest));
  g_free (finish (host, 0));
  assert_text (qp_test_moves (qp_test_lan_record (guest)), moves);
  sgf = read_file ("a.sgf");
  assert_contains (sgf, "RE[B+R]");
  assert_contains (sgf, "RE[W+R]");
}

static void
write_file (const char *name, const char *text)
{
  g_autofree char *path = qp_test_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
test_collections (void)
{
  static const char old[] = "My games\n(;GM[1]SZ[9]PB[One];B[aa])\n(;GM[1]SZ[9]PB[Two];B[bb])\n";
  guint16 port = find_free_port ();
  Run *host;

  write_file ("a.sgf", old);
  write_file ("b.sgf", old);
  host = start (port, "host --game go --size 5 -o a.sgf", "C3\n");
  g_free (finish (start (port, "join " LOOPBACK " -o b.sgf", "B2\nresign\n"), 0));
  g_free (finish (host, 0));
  for (int i = 0; i < 2; i++)
    {
      g_autofree char *sgf = read_file (i == 0 ? "a.sgf" : "b.sgf");

      g_assert_true (g_str_has_prefix (sgf, old));
      assert_contains (sgf, ";B[cc]");
    }
}

static void
test_unfit_output (void)
{
  static const char *const cases[][2] = {
    { "host --game go -o notes.sgf", "Cannot add games" },
    { "join " LOOPBACK " -o notes.sgf", "Cannot add games" },
    { "join " LOOPBACK " --level 1 -o a.pgn", "pgn" },
  };
  QpLanGame *game = qp_test_lan_game ("go", "", "none");
  g_autoptr (TestLan) host = (game->host_side = QP_SIDE_SECOND, qp_test_host (game, NULL));

  write_file ("notes.sgf", "No game");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message = finish (start (qp_lan_get_port (host), cases[i][0], ""), 1);

      assert_contains (message, cases[i][1]);
      g_assert_cmpuint (qp_test_lan_length (host), ==, 0);
    }
  assert_text (read_file ("notes.sgf"), "No game");
}

static guint
count_seats (void)
{
  g_autofree char *path = qp_test_path ("qipan/seats");
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

/* A stranger at the host's address cannot make a guest give its seat up. */
static void
test_other_host (void)
{
  const char *command = "join " LOOPBACK " --code 1 --level 1 --time 5";
  QpLanConfig config = { .code = "1", .port = find_free_port (), .open = TRUE };
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "size=5", "none"), &config);
  Run *guest = start (config.port, command, "");
  g_autofree char *said = NULL;

  wait_until (qp_match_check_turn (qp_lan_get_match (host), NULL));
  qp_match_play (qp_lan_get_match (host), qp_move_place (0), NULL);
  wait_until (qp_test_lan_length (host) == 2);

  config.code = "2";
  qp_test_lan_end (host);
  host = qp_test_host (qp_test_lan_game ("go", "size=5", "none"), &config);
  assert_contains (said = finish (guest, 1), "no longer has this game");
  g_free (finish (start (config.port, command, ""), 1));
  g_assert_cmpuint (count_seats (), ==, 1);

  config.code = "1";
  qp_test_lan_end (host);
  host = qp_test_host (qp_test_lan_game ("go", "size=5", "none"), &config);
  guest = start (config.port, command, "");
  wait_until (qp_match_check_turn (qp_lan_get_match (host), NULL));
  qp_lan_leave (host);
  g_free (finish (guest, 0));
  g_assert_cmpuint (count_seats (), ==, 0);
}

static void
test_errors (void)
{
  static const struct
  {
    const char *arguments;
    int status;
    const char *message;
  } cases[] = {
    { "host", 2, "--game" },
    { "host --game go", 1, "is in use" },
    { "host --game go --clock soon", 1, "“soon” is no clock" },
    { "host --game go --side red", 1, "black, white or random" },
    { "host --game go -o a.xqf", 1, "xqf" },
    { "host --game go -o no/a.sgf", 1, "no such file or folder" },
    { "host --game xiangqi --fen '3k5/2R1R4/9/9/9/9/9/9/9/4K4 b'", 1, "over before it began" },
    { "join 'a b'", 1, "is not a host’s name" },
    { "join " LOOPBACK " --code 2", 1, "code is missing or wrong" },
  };
  g_autoptr (TestLan) host =
    qp_test_host (qp_test_lan_game ("go", "", "none"), &(QpLanConfig){ "Listed", .code = "1" });
  g_autofree char *list = finish (start (0, "join --list", ""), 0);

  assert_contains (list, "\tcoded\tListed\tGo · 19×19");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message =
        finish (start (qp_lan_get_port (host), cases[i].arguments, ""), cases[i].status);

      assert_contains (message, cases[i].message);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/cli-lan/a-game-from-pipes", test_piped);
  g_test_add_func ("/cli-lan/a-standing-opponent", test_standing_opponent);
  g_test_add_func ("/cli-lan/a-killed-host-keeps-its-games", test_kills);
  g_test_add_func ("/cli-lan/games-are-added-to-a-collection", test_collections);
  g_test_add_func ("/cli-lan/an-unfit-output-is-refused-before-a-move", test_unfit_output);
  g_test_add_func ("/cli-lan/a-seat-outlasts-a-stranger", test_other_host);
  g_test_add_func ("/cli-lan/errors", test_errors);
  return qp_test_run ();
}
