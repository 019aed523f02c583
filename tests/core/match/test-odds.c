/* Games between unequal players: handicaps and their rematches, offers of a draw, and an opponent
 * that plays on. */
#include "qp-computer.h"
#include "qp-test-lan.h"

#define HOME "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/"

static QpSide
get_turn (const QpRecord *record)
{
  return qp_record_get_game (record)->rules->get_turn (qp_record_get_position (record));
}

static QpRecord *
reopen (QpRecord *record)
{
  g_autofree char *sgf = qp_test_sgf (record);
  QpRecord *again = qp_test_import (sgf);

  g_assert_cmpuint (qp_record_get_warnings (again)->len, ==, 0);
  return again;
}

static void
test_pieces (void)
{
  static const char *const cases[][2] = {
    { "handicap=horse", HOME "R1BAKABNR w - - 0 1" },
    { "handicap=two-horses", HOME "R1BAKAB1R w - - 0 1" },
    { "handicap=chariot", HOME "1NBAKABNR w - - 0 1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = qp_test_start ("xiangqi", cases[i][0], "");
      g_autoptr (QpRecord) again = reopen (record);
      g_autoptr (QpOptions) options =
        qp_game_get_options (qp_test_game ("xiangqi"), qp_record_get_position (again));

      assert_text (qp_test_position (again), cases[i][1]);
      g_assert_cmpstr (qp_options_get (options, "handicap"), ==, strchr (cases[i][0], '=') + 1);
    }
}

static void
test_moves (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "handicap=two-moves", "h2e2");
  g_autoptr (QpRecord) three = qp_test_start ("xiangqi", "handicap=three-moves", "h2h4");
  g_autoptr (QpRecord) again = reopen (record);

  g_assert_cmpint (get_turn (again), ==, QP_SIDE_FIRST);
  assert_refused (again, "e2e6", "may not capture");
  assert_refused (again, "b2b5", "cross the river");
  qp_test_play (again, "h0g2 h9g7 e2e6");
  assert_refused (three, "h4e4", "may check");
  qp_test_play (three, "b0c2 h4e4");
  g_assert_cmpint (get_turn (three), ==, QP_SIDE_SECOND);
}

static void
test_stones (void)
{
  g_autoptr (QpRecord) empty = qp_test_start ("go", "size=9;handicap=3;placement=free", "");
  g_autoptr (QpRecord) record = reopen (empty);
  g_autoptr (QpRecord) again = NULL;

  qp_test_play (record, "A1 E5");
  assert_refused (record, "pass", "until the handicap");
  again = reopen (record);
  g_assert_cmpint (get_turn (again), ==, QP_SIDE_FIRST);
  qp_test_play (again, "J9");
  g_assert_cmpint (get_turn (again), ==, QP_SIDE_SECOND);
  assert_text (
    qp_test_position (again),
    "........X/........./........./........./....X..../........./........./........./X........");
}

static void
test_computer_takes_odds (void)
{
  static const char *const cases[][2] = { { "xiangqi", "handicap=three-moves" },
                                          { "go", "size=7;handicap=9;placement=free" } };

  for (int level = 1; level <= QP_MAX_LEVEL; level++)
    for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
      {
        g_autoptr (QpRecord) record = qp_test_start (cases[i][0], cases[i][1], "");
        g_autoptr (QpPlayer) computer = qp_computer_new_analyst (qp_record_get_game (record));
        QpLimits limits = { level, .nodes = i == 0 ? 3000 : 3, .seed = (guint64) level,
                            .book = TRUE };
        g_autoptr (GError) error = NULL;

        for (QpReport report; get_turn (record) == QP_SIDE_FIRST;)
          {
            g_autoptr (QpPositionHistory) history =
              qp_player_prepare (computer, record, qp_record_get_cursor (record));

            qp_player_think (computer, history, &limits, NULL, NULL, NULL, &report, &error);
            g_assert_no_error (error);
            g_assert_true (qp_record_play (record, report.candidates[0].line[0], NULL));
          }
        g_assert_cmpuint (qp_record_get_cursor (record), ==, i == 0 ? 3 : 9);
      }
}

static void
test_rematch (void)
{
  static const struct
  {
    const char *game, *options;
    gboolean keeps;
  } cases[] = {
    { "xiangqi", "", FALSE },
    { "xiangqi", "handicap=horse", TRUE },
    { "xiangqi", "handicap=first-move", TRUE },
    { "xiangqi", "handicap=two-moves", TRUE },
    { "go", "handicap=1", TRUE },
    { "go", "handicap=4", TRUE },
    { "go", "handicap=2;placement=free", TRUE },
    { "go", "", FALSE },
    { "gomoku", "opening=rif", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpMatch) match =
        qp_match_new_game (qp_test_start (cases[i].game, cases[i].options, ""), (int[]){ 2, 0 });
      g_autoptr (QpMatch) again = qp_match_new_again (match, TRUE);
      g_autoptr (QpLanGame) game = qp_test_lan_game (cases[i].game, cases[i].options, "none");
      g_autoptr (QpLanGame) next = qp_lan_game_new_rematch (game);
      g_autofree char *root = qp_test_position (qp_match_get_record (match));

      g_assert_cmpint (qp_match_get_level (again, QP_SIDE_FIRST), ==, cases[i].keeps ? 2 : 0);
      g_assert_cmpint (next->host_side == game->host_side, ==, cases[i].keeps);
      assert_text (qp_test_position (qp_match_get_record (again)), root);
      g_assert_cmpstr (qp_props_get (qp_record_get_root (qp_match_get_record (again)), "QH"), ==,
                       qp_props_get (qp_record_get_root (qp_match_get_record (match)), "QH"));
    }
}

/* The giver has neither advisors nor elephants. */
static void
test_rematch_from_position (void)
{
  g_autoptr (QpMatch) match =
    qp_match_new_game (qp_test_start ("xiangqi", "fen=" HOME "RN2K2NR w", ""), (int[]){ 2, 0 });
  g_autoptr (QpMatch) again = qp_match_new_again (match, TRUE);

  g_assert_cmpint (qp_match_get_level (again, QP_SIDE_SECOND), ==, QP_LEVEL_HUMAN);
}

static void
test_stored (void)
{
  static const char *const cases[][2] = {
    { "odds-1-xiangqi.sgf", "h2e2 h0g2 h9g7" },
    { "odds-1-go.sgf", "C7 D7 G3 E5" },
    { "opening-1-soosorv.sgf", "h8 h9 j10 i8 g8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_build_filename (g_getenv ("QP_TEST_STORED"), cases[i][0], NULL);
      g_autoptr (QpRecord) record = qp_test_open (path);
      QpTimeControl control = qp_time_control_read (qp_record_get_root (record));

      g_assert_cmpuint (qp_record_get_warnings (record)->len, ==, 0);
      assert_text (qp_test_moves (record), cases[i][1]);
      assert_text (qp_time_control_format (&control), "10m,30s/move");
    }
}

static void
test_lan (void)
{
  static const char *const cases[][3] = {
    { "xiangqi", "handicap=two-moves", "h2e2 h0g2 h9g7 i0h0" },
    { "go", "size=9;handicap=2;placement=free", "C3 D3 E5 F6" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      QpLanGame *game = qp_test_lan_game (cases[i][0], cases[i][1], "10m,60s/move");
      g_autoptr (TestLan) host = NULL;
      g_autoptr (TestLan) guest = NULL;

      game->host_side = QP_SIDE_SECOND;
      host = qp_test_host (game, NULL);
      guest = qp_test_join (host, NULL);
      qp_test_lan_play (host, guest, cases[i][2]);
      assert_text (qp_test_moves (qp_test_lan_record (guest)), cases[i][2]);
      g_assert_cmpint (qp_record_get_step (qp_test_lan_record (host), 2)->side, ==, QP_SIDE_FIRST);
    }
}

static void
note_change (QpChange *all, QpChange change)
{
  *all |= change;
}

/* The person has Red. */
static gboolean
offer_draw (const char *options, int level)
{
  g_autoptr (QpMatch) match =
    qp_match_new_game (qp_test_start ("xiangqi", options, ""), (int[]){ 0, level });
  QpChange changes = 0;

  g_signal_connect_swapped (match, "changed", G_CALLBACK (note_change), &changes);
  qp_match_start (match);
  qp_match_offer_draw (match);
  wait_until (changes & (QP_CHANGE_ENDED | QP_CHANGE_DECLINED));
  if (changes & QP_CHANGE_DECLINED)
    return FALSE;

  g_assert_cmpstr (qp_props_get (qp_record_get_root (qp_match_get_record (match)), "RE"), ==, "0");
  qp_match_undo (match);
  g_assert_true (qp_match_check_turn (match, NULL));
  return TRUE;
}

static void
test_draw (void)
{
  g_assert_false (offer_draw ("", 1));
  g_assert_false (offer_draw ("handicap=chariot", 1));
  g_assert_true (
    offer_draw ("fen=2bakab2/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w", 10));
  g_assert_true (offer_draw ("", QP_LEVEL_HUMAN));
}

/* No play makes up for that komi. */
static QpEnding
play_lost_game (gboolean never_resigns)
{
  g_autoptr (QpMatch) match =
    qp_match_new_game (qp_test_start ("go", "size=7;komi=-100", ""), (int[]){ 1, 7 });

  qp_match_set_never_resigns (match, never_resigns);
  qp_match_set_pace (match, 0);
  qp_match_set_paused (match, FALSE);
  wait_until (qp_match_get_status (match)->phase == QP_PHASE_OVER);
  return qp_match_get_status (match)->result.ending;
}

/* About one game in twenty comes to the count before White has given up. */
static void
test_never_resigns (void)
{
  gboolean resigned = FALSE;

  for (int i = 0; i < 8 && !resigned; i++)
    resigned = play_lost_game (FALSE) == QP_ENDING_RESIGNATION;
  g_assert_true (resigned);
  g_assert_cmpint (play_lost_game (TRUE), ==, QP_ENDING_POINTS);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/odds/red-gives-pieces", test_pieces);
  g_test_add_func ("/odds/black-gives-moves", test_moves);
  g_test_add_func ("/odds/black-places-stones-freely", test_stones);
  g_test_add_func ("/odds/on-the-lan", test_lan);
  g_test_add_func ("/odds/the-pupil-keeps-the-side-for-a-rematch", test_rematch);
  g_test_add_func ("/odds/also-where-they-were-set-up", test_rematch_from_position);
  g_test_add_func ("/odds/stored-records-open", test_stored);
  g_test_add_func ("/odds/a-draw-is-taken-only-by-a-computer-that-is-worse", test_draw);
  g_test_add_func ("/odds/never-resigning", test_never_resigns);
  g_test_add_func ("/odds/every-level-takes-them", test_computer_takes_odds);
  return qp_test_run ();
}
