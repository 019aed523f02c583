/* The real qipan-cli as an engine, and as the referee of a match. */
#include "qp-child.h"
#include "qp-test.h"

#define MATE_IN_TWO "position fen 4k4/9/9/9/9/9/9/9/RR7/3K5 w - - 0 1"

static QpChild *
start_engine (void)
{
  return qp_child_start ((const char *[]){ g_getenv ("QP_TEST_CLI"), "engine", "xiangqi", NULL },
                         NULL);
}

/* Sends @commands, which ";" parts. Returns all that is said up to a line that starts with @end. */
static char *
talk (QpChild *child, const char *commands, const char *end)
{
  g_auto (GStrv) lines = g_strsplit (commands, ";", -1);
  GString *heard = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    qp_child_send (child, *line);
  for (gboolean ended = FALSE; !ended;)
    {
      g_autofree char *line =
        qp_child_read (child, g_get_monotonic_time () + G_TIME_SPAN_MINUTE, NULL);

      g_assert_nonnull (line);
      g_string_append_printf (heard, "%s\n", line);
      ended = g_str_has_prefix (line, end);
    }
  return g_string_free (heard, FALSE);
}

static void
expect (QpChild *child, const char *commands, const char *end, const char *part)
{
  g_autofree char *heard = talk (child, commands, end);

  assert_contains (heard, part);
}

static void
test_uci (void)
{
  g_autoptr (QpChild) engine = start_engine ();

  expect (engine, "uci", "uciok", "option name MultiPV type spin");
  expect (engine, "setoption name Hash value 1;ucinewgame;" MATE_IN_TWO ";go depth 6", "bestmove",
          "score mate 2");
  expect (engine, MATE_IN_TWO " moves a1a8;go wtime 1 btime 1", "bestmove", "bestmove e9f9");
  expect (engine, "position startpos;go nodes 500 searchmoves a0a1", "bestmove", "bestmove a0a1");
  expect (engine, "setoption name MultiPV value 3;position startpos moves h2e2;go depth 2",
          "bestmove", "depth 2 multipv 3");
}

static void
test_waits_to_be_stopped (void)
{
  g_autoptr (QpChild) engine = start_engine ();
  g_autofree char *heard = talk (engine, MATE_IN_TWO ";go infinite", "info depth 20");

  g_assert_null (strstr (heard, "bestmove"));
  expect (engine, "isready", "readyok", "readyok");
  expect (engine, "stop", "bestmove", "bestmove ");
  expect (engine, "position startpos;go ponder movetime 1;isready", "readyok", "readyok");
  expect (engine, "ponderhit", "bestmove", "bestmove ");
  expect (engine, "stop;isready", "", "readyok");
}

static void
test_ucci (void)
{
  g_autoptr (QpChild) engine = start_engine ();

  expect (engine, "ucci", "ucciok", "option usemillisec");
  expect (engine, "setoption usemillisec true;" MATE_IN_TWO " moves a1a8;go time 100 increment 0",
          "bestmove", "bestmove e9f9");
  expect (engine, "banmoves e9f9;go depth 1", "nobestmove", "nobestmove");
  expect (engine, "quit", "bye", "bye");
}

static void
test_bad_input (void)
{
  g_autoptr (QpChild) engine = start_engine ();

  expect (engine, ";  ;setoption;setoption name;position;dance", "info",
          "there is no command dance");
  expect (engine, "position fen 9/9;go", "bestmove",
          "Bad FEN: it has 2 ranks, not 10\nbestmove (none)");
  expect (engine, "position startpos moves a0a5;go", "bestmove",
          "a0a5 is not legal\nbestmove (none)");
  expect (engine, "position\tstartpos;go movetime -99999999999999999999", "bestmove", "bestmove ");
}

static char *
play_match (const char *game, const char *engine, const char *openings, const char *end)
{
  g_autofree char *list = qp_test_path ("开局.tsv");
  g_autofree char *out = qp_test_path ("games.sgf");
  g_autoptr (QpChild) referee = NULL;

  g_assert_true (g_file_set_contents (list, openings, -1, NULL));
  referee =
    qp_child_start ((const char *[]){ g_getenv ("QP_TEST_CLI"), "match", game, "--engine", engine,
                                      "--engine", "1", "--nodes", "1500", "--games", "4", "--jobs",
                                      "2", "--openings", list, "-o", out, NULL },
                    NULL);
  return talk (referee, "", end);
}

static char *
make_command (const char *variable, const char *arguments)
{
  g_autofree char *program = g_shell_quote (g_getenv (variable));

  return g_strconcat (program, " ", arguments, NULL);
}

static void
test_match (void)
{
  g_autofree char *command = make_command ("QP_TEST_CLI", "engine xiangqi");
  g_autofree char *summary =
    play_match ("xiangqi", command,
                "\ufeffname\t\"Moves\" \r\n中炮\t\"炮二平五 h9g7\"\r\n\r\n仙人\tc3c4\r\n", "red:");
  g_autofree char *path = qp_test_path ("games.sgf");
  g_autoptr (QpRecord) games = qp_test_open (path);

  assert_contains (summary, "games: 4, wins: 4, draws: 0, losses: 0");
  assert_contains (summary, "red: 2 wins, 50.0%; black: 2 wins");
  g_assert_cmpuint (qp_record_get_n_games (games), ==, 4);
}

static void
test_match_of_any_game (void)
{
  g_autofree char *summary = play_match ("gomoku", "6", "h8 i9\n", "black:");

  assert_contains (summary, "engine 1: Qipan level 6");
  assert_contains (summary, "games: 4, wins: 4");
}

/* The puppet says its arguments, and then only echoes. */
static void
test_faults_forfeit (void)
{
  g_autofree char *command = make_command (
    "QP_TEST_PUPPET", "uciok readyok readyok 'bestmove a0i9' readyok 'bestmove what'");
  g_autofree char *list = qp_test_path ("games.sgf");
  g_autoptr (QpChild) referee =
    qp_child_start ((const char *[]){ g_getenv ("QP_TEST_CLI"), "match", "xiangqi", "--engine",
                                      command, "--engine", "1", "--games", "2", "-o", list, NULL },
                    NULL);
  g_autofree char *summary = talk (referee, "", "red:");
  g_autofree char *games = qp_test_read (list);

  assert_contains (summary, "2 faults");
  assert_contains (summary, "wins: 0, draws: 0, losses: 2");
  assert_contains (games, "An illegal move: ");
  assert_contains (games, "“what”, which is not a move");
}

/* The engine takes a moment to save its state, and by then the referee has nothing left to do. */
static void
test_end_arrives (void)
{
  g_autofree char *saved = qp_test_path ("saved");
  g_autofree char *quoted = g_shell_quote (saved);
  g_autofree char *steps = g_strconcat (
    "--transcript '>ABOUT' '<name=Puppet' '>START' '<OK' '>DONE' '<99,99' '>END' '~200' @", quoted,
    NULL);
  g_autofree char *command = make_command ("QP_TEST_PUPPET", steps);
  g_autoptr (QpChild) referee =
    qp_child_start ((const char *[]){ g_getenv ("QP_TEST_CLI"), "match", "gomoku", "--engine",
                                      command, "--engine", "1", "--games", "1", NULL },
                    NULL);

  expect (referee, "", "black:", "1 faults");
  wait_until (g_file_test (saved, G_FILE_TEST_EXISTS));
}

static void
test_gomocup (void)
{
  g_autoptr (QpChild) engine =
    qp_child_start ((const char *[]){ g_getenv ("QP_TEST_PBRAIN"), NULL }, NULL);

  expect (engine, "INFO max_node 500\r;info folder C:\\a b;about", "", "name=\"Qipan\"");
  expect (engine, "BEGIN", "", "ERROR START must come first");
  expect (engine, "START 26", "", "ERROR");
  expect (engine, "start 20\r", "", "OK");
  expect (engine, "BEGIN", "1", "10,10");
  expect (engine, "TURN 10,10", "", "ERROR");
  expect (engine, "TURN 20,0", "", "ERROR");
  expect (engine, "TAKEBACK 10,10", "", "OK");
  expect (engine, "DANCE", "", "UNKNOWN");
  expect (engine, "BOARD;0,0,1;0,0,2;DONE", "", "ERROR");
  expect (engine, "RECTSTART 9,5", "", "OK");
  expect (engine, "BOARD;0,0,2;1,0,2;2,0,2;3,0,2;8,4,1;8,3,1;8,2,1;DONE", "4", "4,0");

  /* Six in a row wins only in freestyle, so under the other rule it must block. */
  expect (engine, "START 15;BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;0,9,2;1,9,2;2,9,2;3,9,2;9,9,2;DONE",
          "3", "3,0");
  expect (engine, "INFO rule 1;TAKEBACK 3,0;BEGIN", "4", "4,9");
  expect (engine,
          "INFO rule 4;YXBOARD;5,7,1;0,0,2;6,7,1;0,2,2;7,5,1;0,4,2;7,6,1;0,9,2;DONE;YXSHOWFORBID",
          "FORBID", "FORBID 0707.");
  expect (engine, "INFO rule 0;SWAP2BOARD;7,7;0,0;8,7;DONE", "", "SWAP");
  expect (engine, "SWAP2BOARD;DONE", "", " ");
  expect (engine, "INFO max_node 0;INFO timeout_turn 3600000;BOARD;7,7,2;DONE;YXSTOP", "MESSAGE",
          "depth");
}

static void
test_gomocup_match (void)
{
  g_autofree char *command = g_shell_quote (g_getenv ("QP_TEST_PBRAIN"));
  g_autoptr (QpChild) referee = qp_child_start (
    (const char *[]){ g_getenv ("QP_TEST_CLI"), "match", "gomoku", "--rules", "renju", "--engine",
                      command, "--engine", "1", "--games", "2", "--nodes", "2000", NULL },
    NULL);
  g_autofree char *summary = talk (referee, "", "black:");

  assert_contains (summary, "engine 1: Qipan;");
  assert_contains (summary, "wins: 2, draws: 0, losses: 0");
}

static QpChild *
start_gtp (void)
{
  return qp_child_start (
    (const char *[]){ g_getenv ("QP_TEST_CLI"), "engine", "go", "--time", "30", NULL }, NULL);
}

static void
test_gtp (void)
{
  g_autoptr (QpChild) engine = start_gtp ();

  expect (engine, "1 protocol_version # a remark;;2 known_command undo", "=2", "=1 2\n\n=2 true");
  expect (engine, "3 boardsize 26", "?3", "unacceptable size");
  expect (engine, "boardsize 9;4 fixed_handicap 3", "=4", "G7 C3");
  expect (engine, "5 fixed_handicap 2", "?5", "board not empty");
  expect (engine, "6 play w c3", "?6", "illegal move");
  expect (engine, "7 play w", "?7", "syntax error");
  expect (engine, "play W e5;play W e6;undo;8 showboard", " 1",
          " 6 . . . . . . . . .\n 5 . . . . O");
  expect (engine, "undo;9 undo", "?9", "cannot undo");
  expect (engine, "time_settings 1 0 0;time_left w 0.2 1;genmove w;10 undo", "=10", "=10");
  expect (engine, "11 lz-analyze w 5", "info", " order 0 pv ");
  expect (engine, "12 frobnicate", "?12", "\n\n?12 unknown command");
}

static void
test_gtp_counts (void)
{
  g_autoptr (QpChild) engine = start_gtp ();
  g_autofree char *path = qp_test_path ("a game.sgf");
  g_autofree char *load = g_strdup_printf ("loadsgf %s 2;1 showboard", path);

  g_assert_true (g_file_set_contents (
    path, "(;SZ[9]KM[2.5]RU[Chinese]AB[ea:ei][cc][cg]AW[fa:fi][hc][hg];W[aa];B[ca])", -1, NULL));
  expect (engine, load, " 1", "= black\n\n=1\n   A B C D E F G H J\n 9 O . . . X O");
  expect (engine, "2 final_score", "=2", "B+6.5");
  expect (engine, "3 final_status_list dead", "=3", "=3 A9\n");
  expect (engine, "4 loadsgf no-such-file", "?4", "cannot load file");
  expect (engine, "undo;5 final_status_list dead", "=5", "=5\n");
}

static void
test_gtp_match (void)
{
  g_autofree char *command = make_command ("QP_TEST_CLI", "engine go --level 7");
  g_autoptr (QpChild) referee =
    qp_child_start ((const char *[]){ g_getenv ("QP_TEST_CLI"), "match", "go", "--size", "7",
                                      "--engine", command, "--engine", "1", "--games", "2", NULL },
                    NULL);

  expect (referee, "", "black:", " ms, 0 faults\nengine 2: Qipan level 1");
}

static void
test_review (void)
{
  g_autofree char *out = qp_test_path ("复盘.sgf");
  g_autoptr (QpChild) cli = qp_child_start (
    (const char *[]){ g_getenv ("QP_TEST_CLI"), "review", "--game", "gomoku", "--moves",
                      "h8 h9 i8 i9 j8 g9 k8 l8 g8", "--time", "30", "-o", out, NULL },
    NULL);
  g_autofree char *sgf = NULL;

  expect (cli, "", "{", "\"turning_points\":[");
  assert_contains (sgf = qp_test_read (out), "Qipan: Accuracy: Black ");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/cli-engine/uci", test_uci);
  g_test_add_func ("/cli-engine/waits-to-be-stopped", test_waits_to_be_stopped);
  g_test_add_func ("/cli-engine/ucci", test_ucci);
  g_test_add_func ("/cli-engine/bad-input", test_bad_input);
  g_test_add_func ("/cli-engine/gomocup", test_gomocup);
  g_test_add_func ("/cli-engine/gtp", test_gtp);
  g_test_add_func ("/cli-engine/gtp-loads-and-counts", test_gtp_counts);
  g_test_add_func ("/cli-review/writes-and-sums-up", test_review);
  g_test_add_func ("/cli-match/gtp", test_gtp_match);
  g_test_add_func ("/cli-match/gomocup", test_gomocup_match);
  g_test_add_func ("/cli-match/another-program", test_match);
  g_test_add_func ("/cli-match/any-game", test_match_of_any_game);
  g_test_add_func ("/cli-match/faults-forfeit", test_faults_forfeit);
  g_test_add_func ("/cli-match/waits-for-its-engines-to-end", test_end_arrives);
  return qp_test_run ();
}
