/* Other programs as players and analysts: Debian's own, Qipan itself, and a puppet that misbehaves.
 */
#include "qp-external-engine.h"
#include "qp-log.h"
#include "qp-test.h"

static QpPlayer *
create (const char *game, const char *variable, const char *arguments)
{
  g_autofree char *program =
    g_shell_quote (g_getenv (variable) != NULL ? g_getenv (variable) : variable);
  g_autofree char *command = g_strjoin (" ", program, arguments, NULL);

  return qp_external_engine_new (qp_test_game (game), command, "", 1, NULL);
}

static QpReport
analyse (QpPlayer *analyst, const QpRecord *record, guint step)
{
  g_autoptr (QpPositionHistory) history = qp_position_history_new (record, step, TRUE);
  g_autoptr (GError) error = NULL;
  QpReport report;

  qp_player_think (analyst, history, &(QpLimits){ .time_ms = 200, .lines = 2 }, NULL, NULL, NULL,
                   &report, &error);
  g_assert_no_error (error);
  return report;
}

static void
keep_message (char **slot, const char *message)
{
  *slot = g_strdup (message);
}

static void
assert_fails (const char *game, const char *move, const char *variable, const char *arguments,
              const char *part)
{
  g_autoptr (QpMatch) match = qp_match_new_game (qp_test_start (game, "", move), (int[]){ 0, 0 });
  g_autoptr (QpPlayer) player = create (game, variable, arguments);
  g_autofree char *message = NULL;

  g_signal_connect_swapped (match, "failed", G_CALLBACK (keep_message), &message);
  qp_match_set_player (match, QP_SIDE_SECOND, player);
  wait_until (message != NULL);
  assert_contains (message, part);
  assert_text (qp_test_moves (qp_match_get_record (match)), move);
  g_assert_true (qp_match_get_status (match)->paused);
}

/* The puppet says its arguments, and then only echoes. */
static void
test_faults (void)
{
  assert_fails ("go", "Q16", "qipan-has-no-such-engine", "", "no such program");
  assert_fails ("go", "Q16", "QP_TEST_CLI", "engine chess", "has stopped, saying: ");
  assert_fails ("go", "Q16", "QP_TEST_PUPPET", "= '' = '' = '' '? unacceptable size' ''",
                "refused “boardsize 19”: unacceptable size");
  assert_fails ("go", "Q16", "QP_TEST_PUPPET", "= '' = '' = '' = '' = '' = '' = '' '= q16' ''",
                "illegal move: That point is occupied");
  assert_fails ("xiangqi", "h2e2", "QP_TEST_PUPPET", "uciok readyok readyok 'bestmove a9a0'",
                "illegal move");
  assert_fails ("gomoku", "h8", "QP_TEST_PUPPET", "about OK", "which is not a move");
  assert_fails ("xiangqi", "h2e2", "QP_TEST_PUPPET", "uciok readyok readyok",
                "did not answer in time");
}

static void
test_a_silent_one_is_let_go (void)
{
  QpMatch *match = qp_match_new_game (qp_test_start ("go", "", ""), (int[]){ 0, 0 });
  QpPlayer *player = create ("go", "QP_TEST_PUPPET", "");
  GWeakRef alive;

  g_weak_ref_init (&alive, player);
  qp_match_set_player (match, QP_SIDE_FIRST, player);
  g_object_unref (player);
  qp_test_idle (100);
  g_object_unref (match);
  for (gint64 start = g_get_monotonic_time (); (player = g_weak_ref_get (&alive)) != NULL;
       qp_test_idle (20))
    {
      g_object_unref (player);
      g_assert_cmpint (g_get_monotonic_time () - start, <, 30 * G_TIME_SPAN_SECOND);
    }
  g_weak_ref_clear (&alive);
}

static void
wait_for_log (const char *command, const char *part)
{
  for (gint64 start = g_get_monotonic_time ();; qp_test_spin (start, part))
    {
      g_autofree char *log = qp_log_read (qp_log_get (command));

      if (strstr (log, part) != NULL)
        return;
    }
}

/* It has ten minutes for each move, and the first is taken back. Were it not stopped, or were it
 * started again, it would never give the second answer. */
static void
test_interrupted (void)
{
  g_autoptr (QpMatch) match =
    qp_match_new_game (qp_test_start ("xiangqi", "", "h2e2"), (int[]){ 0, 0 });
  g_autofree char *program = g_shell_quote (g_getenv ("QP_TEST_PUPPET"));
  g_autofree char *command =
    g_strconcat (program,
                 " --transcript '>uci' '<uciok' '>isready' '<readyok' '>isready' '<readyok'"
                 " '>go' '>stop' '<bestmove h9g7' '>go' '<bestmove b9c7' '>quit'",
                 NULL);
  g_autoptr (QpPlayer) player =
    qp_external_engine_new (qp_test_game ("xiangqi"), command, "", 600, NULL);

  qp_match_set_player (match, QP_SIDE_SECOND, player);
  wait_for_log (command, "> go");
  qp_match_undo (match);
  g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), "b2e2"), NULL));
  wait_until (qp_record_get_cursor (qp_match_get_record (match)) == 2);
  assert_text (qp_test_moves (qp_match_get_record (match)), "b2e2 b9c7");
}

static void
test_resignation (void)
{
  g_autoptr (QpMatch) match = qp_match_new_game (qp_test_start ("go", "", "Q16"), (int[]){ 0, 0 });
  g_autoptr (QpPlayer) player =
    create ("go", "QP_TEST_PUPPET", "= '' = '' = '' = '' = '' = '' = '' '= Resign' ''");
  g_autofree char *sgf = NULL;

  qp_match_set_player (match, QP_SIDE_SECOND, player);
  wait_until (qp_match_get_status (match)->phase == QP_PHASE_OVER);
  assert_contains (sgf = qp_test_sgf (qp_match_get_record (match)), "RE[B+R]");
  assert_contains (sgf, "PW[puppet");
  g_assert_null (strstr (sgf, "Resign"));
  qp_match_undo (match);
  assert_text (qp_test_moves (qp_match_get_record (match)), "");
  g_assert_cmpint (qp_match_get_status (match)->phase, ==, QP_PHASE_PLAYING);
}

static void
test_never_resigning (void)
{
  g_autoptr (QpMatch) match =
    qp_match_new_game (qp_test_start ("go", "size=5", "C3"), (int[]){ 0, 0 });
  g_autoptr (QpPlayer) player =
    create ("go", "QP_TEST_PUPPET", "= '' = '' = '' = '' = '' = '' = '' '= Resign' ''");

  qp_match_set_never_resigns (match, TRUE);
  qp_match_set_player (match, QP_SIDE_SECOND, player);
  wait_until (!qp_match_get_status (match)->thinking);
  g_assert_cmpuint (qp_record_get_cursor (qp_match_get_record (match)), ==, 2);
  g_assert_cmpint (qp_match_get_status (match)->phase, ==, QP_PHASE_PLAYING);
}

/* Its protocol has no two moves in a row. The record gets the name that it gives. */
static void
test_odds (void)
{
  g_autoptr (QpMatch) match = qp_match_new_game (
    qp_test_start ("xiangqi", "handicap=two-moves", "h2e2 h0g2"), (int[]){ 0, 0 });
  g_autoptr (QpPlayer) player = create ("xiangqi", "QP_TEST_CLI", "engine xiangqi --level 1");

  qp_match_set_pace (match, 0);
  qp_match_set_player (match, QP_SIDE_SECOND, player);
  wait_until (!qp_match_get_status (match)->thinking);
  g_assert_cmpuint (qp_record_get_cursor (qp_match_get_record (match)), ==, 3);
  g_assert_true (
    g_str_has_prefix (qp_record_get_player (qp_match_get_record (match), QP_SIDE_SECOND), "Qipan"));
}

/* Going back and forth, and past a set-up, the engine must still be on the same board. */
static void
test_gtp_analysis (void)
{
  g_autoptr (QpPlayer) player = create ("go", "QP_TEST_CLI", "engine go");
  g_autoptr (QpRecord) record = qp_test_import (
    "(;SZ[9]KM[0.5];B[cg];W[gg];AB[cb:eb][bc][cd:ed]AW[cc:ec][fd][fe];B[bh];W[hc];B[ai])");

  g_assert_cmpint (analyse (player, record, 2).n_candidates, >, 0);
  for (guint step = 6; step >= 4; step--)
    {
      QpReport report = analyse (player, record, step);

      g_assert_cmpfloat (report.candidates[0].winrate, >=, 0);
      g_assert_cmpint (qp_move_to (report.candidates[0].line[0]), ==, 2 * 9 + 5);
    }
}

static gboolean
is_installed (const char *path)
{
  if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
    return TRUE;
  g_test_skip ("the engine is not installed");
  return FALSE;
}

static void
test_fairy_stockfish (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("xiangqi", "fen=3ak4/4a4/9/9/1r7/9/9/9/1R7/3K5 b", "e9f9");

  for (int ucci = 0; ucci < 2 && is_installed ("/usr/games/fairy-stockfish"); ucci++)
    {
      g_autoptr (QpPlayer) player =
        qp_external_engine_new (qp_test_game ("xiangqi"), "/usr/games/fairy-stockfish",
                                ucci ? "protocol=ucci" : " Hash=1\r\n", 1, NULL);
      QpReport report = analyse (player, record, 1);

      g_assert_cmpuint (report.candidates[0].line[0], ==, qp_test_move (record, "b1b5"));
      g_assert_cmpfloat (report.candidates[0].winrate, >, 0.6);
    }
}

static void
test_gnu_go (void)
{
  g_autoptr (QpMatch) match = qp_match_new_game (
    qp_test_start ("go", "size=9;handicap=3;rules=japanese", ""), (int[]){ 0, 0 });
  g_autofree char *log = NULL;

  if (!is_installed ("/usr/games/gnugo"))
    return;

  qp_match_set_pace (match, 0);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      g_autoptr (QpPlayer) player = qp_external_engine_new (
        qp_test_game ("go"), "/usr/games/gnugo --mode gtp", "level=0", 1, NULL);

      qp_match_set_player (match, side, player);
    }
  wait_until (qp_record_get_cursor (qp_match_get_record (match)) >= 4);
  assert_contains (log = qp_log_read (qp_log_get ("/usr/games/gnugo --mode gtp")),
                   "> set_free_handicap C7 G7 C3");
  assert_contains (log, "> level 0");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/external-engine/faults-leave-the-game-intact", test_faults);
  g_test_add_func ("/external-engine/a-silent-one-is-let-go", test_a_silent_one_is_let_go);
  g_test_add_func ("/external-engine/is-interrupted-by-an-undo", test_interrupted);
  g_test_add_func ("/external-engine/resignation", test_resignation);
  g_test_add_func ("/external-engine/qipan-moves-for-one-that-must-not-resign",
                   test_never_resigning);
  g_test_add_func ("/external-engine/plays-on-from-odds-under-its-own-name", test_odds);
  g_test_add_func ("/external-engine/gtp-analysis", test_gtp_analysis);
  g_test_add_func ("/external-engine/fairy-stockfish", test_fairy_stockfish);
  g_test_add_func ("/external-engine/gnu-go-plays-itself", test_gnu_go);
  return qp_test_run ();
}
