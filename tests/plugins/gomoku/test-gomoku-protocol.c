/* The Gomocup protocol at both ends, and Rapfi's additions to it. */
#include "../transcript.h"

#define PLAIN "> ABOUT\n< name=\"Plain\"\n"
#define RAPFI "> ABOUT\n< name=\"Rapfi\", version=\"0\"\n"
#define SETTINGS(time, rule)                                                                       \
  "> START 15\n< OK\n> INFO timeout_turn " time "\n> INFO timeout_match 0\n"                       \
  "> INFO time_left 2147483647\n> INFO max_memory 0\n> INFO rule " rule "\n"
#define DETAIL "> INFO SHOW_DETAIL 2\n"
#define LINE(index, of, depth, eval, winrate, moves)                                               \
  "< INFO PV " index "\n< INFO NUMPV " of "\n< INFO DEPTH " depth "\n< INFO TOTALNODES 5000\n"     \
  "< INFO EVAL " eval "\n< INFO WINRATE " winrate "\n< INFO BESTLINE " moves "\n< INFO PV DONE\n"

static QpReport
ask (Transcript *engine, const char *sgf, QpLimits limits, const char *move)
{
  g_autoptr (QpRecord) record = qp_test_import (sgf);
  g_autoptr (GError) error = NULL;
  QpReport report;

  transcript_ask (engine, record, limits, &report, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (report.candidates[0].line[0], ==, qp_test_move (record, move));
  return report;
}

static void
test_set_up (void)
{
  Transcript *engine = transcript_start (
    "gomoku", NULL,
    PLAIN SETTINGS ("900",
                    "0") "> BOARD\n> 2,2,2\n> 0,0,1\n> 3,2,2\n> 1,0,1\n> 7,7,2\n> DONE\n< 4,2\n"
                         "> INFO timeout_turn 70\n> TURN 8,8\n< 9,9\n> END");

  ask (engine, "(;GM[4]AB[cc][dc]AW[aa][ba]PL[B];B[hh])", (QpLimits){ .time_ms = 900 }, "e13");
  ask (engine, "(;GM[4]AB[cc][dc]AW[aa][ba]PL[B];B[hh];W[ec];B[ii])", (QpLimits){ .time_ms = 70 },
       "j6");
  transcript_finish (engine);
}

/* The first "ABOUT" after a move is dropped here, as Rapfi may do. */
static void
test_uneven_sides (void)
{
  Transcript *engine = transcript_start (
    "gomoku", NULL,
    RAPFI SETTINGS ("100", "4") DETAIL
    "> BOARD\n> 2,2,1\n> -1,-1,2\n> 3,2,1\n> 0,0,2\n> DONE\n< 4,2\n> ABOUT\n" RAPFI
    "> BOARD\n> -1,-1,2\n> 0,0,1\n> 2,2,2\n> DONE\n< 1,1\n" RAPFI
    "> BOARD\n> 7,7,1\n> -1,-1,2\n> 5,5,1\n> 7,6,2\n> DONE\n< 6,6\n> END");
  QpLimits limits = { .time_ms = 100 };

  ask (engine, "(;GM[4]RU[renju]AB[cc][dc]AW[aa]PL[B])", limits, "e13");
  ask (engine, "(;GM[4]RU[renju]AB[cc]AW[aa]PL[W])", limits, "b14");
  ask (engine, "(;GM[4]RU[renju];B[hh];W[hg];B[ff];W[])", limits, "g9");
  transcript_finish (engine);
}

/* The moves of a depth come in any order, and the last depth is left unfinished. */
static void
test_analysis (void)
{
  Transcript *engine = transcript_start (
    "gomoku", NULL,
    RAPFI SETTINGS ("100", "0") DETAIL "> YXBOARD\n> 7,7,2\n> DONE\n> YXNBEST 3\n" //
    LINE ("0", "3", "8", "-90", "0.4", "7,6 6,6")                                  //
    LINE ("1", "3", "8", "-M6", "4.5e-05", "0,0")                                  //
    LINE ("2", "3", "8", "-70", "0.45", "6,6 8,6 6,8")                             //
    LINE ("0", "3", "9", "-99", "0.38", "7,6")                                     //
    "< MESSAGE Bestline G9\n< 6,6\n" RAPFI "> YXBOARD\n> DONE\n> YXNBEST 1\n< 7,7\n" RAPFI
    "> YXBOARD\n> 7,7,2\n> DONE\n> YXNBEST 1\n" LINE ("0", "1", "8", "-70", "0.25",
                                                      "6,6") "< 6,6\n> END");
  QpReport report = ask (engine, "(;GM[4];B[hh])", (QpLimits){ .time_ms = 100, .lines = 3 }, "g9");

  g_assert_cmpint (report.n_candidates, ==, 3);
  g_assert_cmpint (report.depth, ==, 8);
  g_assert_cmpint (report.candidates[0].length, ==, 3);
  g_assert_cmpfloat (report.candidates[0].winrate, ==, 0.45);
  g_assert_cmpfloat (report.candidates[1].winrate, ==, 0.4);
  g_assert_cmpfloat (report.candidates[2].winrate, ==, 4.5e-05);
  g_assert_cmpint (report.candidates[2].mate, ==, -3);

  report = ask (engine, "(;GM[4])", (QpLimits){ .time_ms = 100, .lines = 1 }, "h8");
  g_assert_cmpfloat (report.candidates[0].winrate, ==, 0.75);
  transcript_finish (engine);
}

static void
test_forced_move (void)
{
  Transcript *engine = transcript_start (
    "gomoku", NULL,
    RAPFI SETTINGS ("100", "0") DETAIL "> YXBOARD\n> 7,7,2\n> DONE\n> YXNBEST 1\n"               //
    LINE ("0", "1", "6", "0", "0.5", "6,6") "< INFO TOTALNODES 256\n< 6,6\n" RAPFI               //
                                            "> YXBOARD\n> 7,7,1\n> 6,6,2\n> DONE\n> YXNBEST 1\n" //
    LINE ("0", "1", "20", "+M9", "1", "8,6") "< 8,6\n> END");
  QpReport report = ask (engine, "(;GM[4];B[hh])", (QpLimits){ .time_ms = 100, .lines = 1 }, "g9");

  g_assert_cmpfloat (report.candidates[0].winrate, ==, 0);
  g_assert_cmpint (report.candidates[0].mate, ==, -5);
  transcript_finish (engine);
}

#define COMPLAINT "ERROR The network for this rule and board could not be read from its file"

static void
test_stop_and_error (void)
{
  Transcript *engine = transcript_start ("gomoku", NULL,
                                         RAPFI SETTINGS ("100", "0") DETAIL
                                         "> BOARD\n> DONE\n> YXSTOP\n< " COMPLAINT "\n> END");
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "", "");
  g_autoptr (GError) error = NULL;
  QpReport report;

  engine->cancelled = TRUE;
  g_assert_false (transcript_ask (engine, record, (QpLimits){ .time_ms = 100 }, &report, &error));
  assert_contains (error->message, COMPLAINT);
  transcript_finish (engine);
}

static void
test_start (void)
{
  assert_text (transcript_serve ("gomoku", "START 15 15\nBEGIN\nstart 9  5\nBEGIN\nRECTSTART 5, 9\n"
                                           "BEGIN\nSTART 15 15 15"),
               "OK\n7,7\nOK\n4,2\nOK\n2,4\nERROR the size must be from 5 to 25\n");
}

/* Only White wins with six in a row, and only the pass shows that the engine has White. */
static void
test_passes (void)
{
  assert_text (transcript_serve ("gomoku",
                                 "START 15\nINFO rule 4\nINFO max_node 2000\nBOARD\n"
                                 "0,9,2\n0,0,1\n3,9,2\n1,0,1\n6,9,2\n2,0,1\n9,9,2\n4,0,1\n"
                                 "12,9,2\n5,0,1\n-1,-1,2\nDONE"),
               "OK\n3,0\n");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/gomoku/client/stones-alternate-and-time-shrinks", test_set_up);
  g_test_add_func ("/gomoku/client/passes-even-the-sides", test_uneven_sides);
  g_test_add_func ("/gomoku/client/rapfi-analyses", test_analysis);
  g_test_add_func ("/gomoku/client/rapfi-looks-past-a-forced-move", test_forced_move);
  g_test_add_func ("/gomoku/client/stop-and-whole-errors", test_stop_and_error);
  g_test_add_func ("/gomoku/server/start-takes-two-sizes", test_start);
  g_test_add_func ("/gomoku/server/passes-tell-the-colours", test_passes);
  return qp_test_run ();
}
