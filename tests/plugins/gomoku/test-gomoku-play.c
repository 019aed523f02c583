/* Opening rules, in a record, a match and a LAN game; the openings' names; and help for a player.
 */
#include "qp-computer.h"
#include "qp-hinter.h"
#include "qp-test-lan.h"

#define TARAGUCHI "rules=renju;opening=taraguchi"
#define TEN_OFFERS "ten a1 a2 a3 a4 a5 a6 a7 a8 a9 g7"

static void
assert_mover (const QpRecord *record, QpSide turn, gboolean opener)
{
  const QpGame *game = qp_record_get_game (record);
  const QpPosition *position = qp_record_get_position (record);

  g_assert_cmpint (game->rules->get_turn (position), ==, turn);
  g_assert_cmpint ((turn == QP_SIDE_FIRST) != qp_game_is_swapped (game, position), ==, opener);
}

static void
test_swap2 (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "opening=swap2", "h8");
  g_autoptr (QpRecord) kept = qp_test_start ("gomoku", "opening=swap2", "h8 h9 c3 d4");
  g_autoptr (QpRecord) taken = qp_test_start ("gomoku", "opening=swap2", "h8 h9 c3 swap");

  assert_mover (kept, QP_SIDE_FIRST, TRUE);
  assert_refused (kept, "swap", "does not allow");
  assert_mover (taken, QP_SIDE_SECOND, TRUE);
  assert_refused (taken, "swap", "does not allow");

  assert_mover (record, QP_SIDE_SECOND, TRUE);
  assert_refused (record, "swap", "does not allow");
  qp_test_play (record, "h9 c3");
  assert_mover (record, QP_SIDE_SECOND, FALSE);
  assert_text (qp_test_legal (record, "t"), "two");
  qp_test_play (record, "two d4");
  assert_mover (record, QP_SIDE_FIRST, FALSE);
  qp_test_play (record, "e5");
  assert_mover (record, QP_SIDE_SECOND, TRUE);
  assert_refused (record, "two", "does not allow");
  qp_test_play (record, "swap");
  assert_mover (record, QP_SIDE_SECOND, FALSE);
}

static void
test_taraguchi (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", TARAGUCHI, "");

  assert_text (qp_test_legal (record, ""), "h8");
  qp_test_play (record, "h8 swap");
  assert_mover (record, QP_SIDE_SECOND, TRUE);
  assert_text (qp_test_legal (record, ""), "g7 g8 g9 h7 h9 i7 i8 i9");
  qp_test_play (record, "h9");
  assert_refused (record, "h11", "square");
  qp_test_play (record, "h10");
  assert_refused (record, "h12", "square");
  assert_refused (record, "ten", "does not allow");
  qp_test_play (record, "h11");
  assert_refused (record, "h13", "square");
  qp_test_play (record, "h12 swap");
  assert_refused (record, "swap", "does not allow");
  qp_test_play (record, "a1");
  assert_mover (record, QP_SIDE_FIRST, TRUE);
}

static void
test_ten_offers (void)
{
  g_autoptr (QpRecord) mirrored = qp_test_start ("gomoku", TARAGUCHI, "h8 h9 h10 h11 ten g7");
  g_autoptr (QpRecord) turned = qp_test_start ("gomoku", TARAGUCHI, "h8 h9 i9 i8 ten g7");
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", TARAGUCHI, "h8 h9 h10 h11 " TEN_OFFERS);
  g_autoptr (QpRecord) reread = NULL;
  g_autofree char *sgf = qp_test_sgf (record);

  assert_refused (mirrored, "i7", "mirror image");
  assert_refused (mirrored, "g7", "already on offer");
  assert_refused (turned, "j10", "mirror image"); /* about the stones' own centre */

  reread = qp_test_import (sgf);
  g_assert_cmpuint (qp_record_get_warnings (reread)->len, ==, 0);
  g_assert_cmpuint (qp_record_get_current (reread)->number, ==, 4);
  assert_mover (reread, QP_SIDE_FIRST, FALSE);
  assert_text (qp_test_legal (reread, ""), "a1 a2 a3 a4 a5 a6 a7 a8 a9 g7");
  qp_test_play (reread, "g7");
  assert_mover (reread, QP_SIDE_SECOND, FALSE);
  assert_refused (reread, "swap", "does not allow");
}

static void
test_rif (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "opening=rif", "");

  g_assert_cmpstr (qp_props_get (qp_record_get_root (record), "RU"), ==, "renju");
  assert_text (qp_test_legal (record, ""), "h8");
  qp_test_play (record, "h8");
  assert_mover (record, QP_SIDE_SECOND, TRUE);
  assert_refused (record, "h10", "square");
  qp_test_play (record, "h9");
  assert_mover (record, QP_SIDE_FIRST, TRUE);
  assert_refused (record, "h11", "square");
  assert_refused (record, "swap", "does not allow");
  qp_test_play (record, "h10");
  assert_mover (record, QP_SIDE_SECOND, FALSE);
  qp_test_play (record, "swap");
  assert_mover (record, QP_SIDE_SECOND, TRUE);
  assert_refused (record, "swap", "does not allow");
  qp_test_play (record, "h2 g7");
  assert_mover (record, QP_SIDE_FIRST, FALSE);
  assert_refused (record, "i7", "mirror image");
  qp_test_play (record, "i9");
  assert_mover (record, QP_SIDE_FIRST, TRUE);
  assert_text (qp_test_legal (record, ""), "g7 i9");
  qp_test_play (record, "i9");
  assert_mover (record, QP_SIDE_SECOND, TRUE);
  g_assert_cmpuint (qp_record_get_current (record)->number, ==, 5);
}

static void
test_yamaguchi (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "opening=yamaguchi", "h8 i9 j10");
  g_autoptr (QpRecord) single = qp_test_start ("gomoku", "opening=yamaguchi", "h8 i9 j10 1 a1 a2");
  g_autoptr (QpRecord) reread = NULL;
  g_autofree char *sgf = NULL;

  g_assert_cmpuint (qp_record_get_current (single)->number, ==, 5);
  assert_mover (single, QP_SIDE_SECOND, FALSE);

  assert_mover (record, QP_SIDE_SECOND, TRUE);
  assert_refused (record, "a1", "how many");
  assert_refused (record, "swap", "does not allow");
  qp_test_play (record, "offer3");
  assert_mover (record, QP_SIDE_SECOND, FALSE);
  qp_test_play (record, "a2");
  assert_refused (record, "swap", "does not allow");
  qp_test_play (record, "g7 g8");
  assert_mover (record, QP_SIDE_FIRST, TRUE);

  reread = qp_test_import (sgf = qp_test_sgf (record));
  assert_text (qp_game_label_move (qp_test_game ("gomoku"), qp_record_get_position (reread),
                                   qp_test_move (reread, "Offer G9"), NULL),
               "Offer G9");
  qp_test_play (reread, "g9");
  assert_mover (reread, QP_SIDE_FIRST, FALSE);
  assert_text (qp_test_legal (reread, ""), "g7 g8 g9");
}

static void
test_soosorv (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "opening=soosorv", "h8 h9 j10 swap i8");
  g_autoptr (QpRecord) kept = qp_test_start ("gomoku", "opening=soosorv", "h8 h9 j10 i8 2 g7");

  assert_mover (record, QP_SIDE_FIRST, TRUE);
  assert_text (qp_test_legal (record, ""),
               "offer1 offer2 offer3 offer4 offer5 offer6 offer7 offer8");
  qp_test_play (record, "offer2");
  assert_mover (record, QP_SIDE_FIRST, FALSE);
  qp_test_play (record, "swap");
  assert_mover (record, QP_SIDE_FIRST, TRUE);
  assert_refused (record, "swap", "does not allow");
  qp_test_play (record, "g7 g8 g8");
  assert_mover (record, QP_SIDE_SECOND, FALSE);

  assert_mover (kept, QP_SIDE_FIRST, TRUE);
  assert_refused (kept, "swap", "does not allow");
  g_assert_cmpuint (qp_record_get_current (kept)->number, ==, 4);
}

static char *
ask_computer (QpRecord *record, int level)
{
  const QpGame *game = qp_record_get_game (record);
  g_autoptr (QpPlayer) computer = qp_computer_new_analyst (game);
  g_autoptr (QpPositionHistory) history =
    qp_player_prepare (computer, record, qp_record_get_cursor (record));
  QpReport report;
  char *text;

  g_assert_true (qp_player_think (computer, history,
                                  &(QpLimits){ level, .nodes = 200000, .seed = 1 }, NULL, NULL,
                                  NULL, &report, NULL));
  text =
    game->notation->format_move (qp_record_get_position (record), report.candidates[0].line[0]);
  g_assert_true (qp_record_play (record, report.candidates[0].line[0], NULL));
  return text;
}

/* The network thinks White worse off, and the four that wins the last move to make. */
static void
test_unlikely_win (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("gomoku", "rules=renju",
                   "h8 i8 f8 g9 i7 j8 k10 f7 h9 h12 g6 j10 i10 k12 l9 i12 m8 n7 j12 k7 l6 l8 j7 "
                   "n10 j6 k9 i11 n6 m7");

  assert_text (ask_computer (record, QP_MAX_LEVEL), "n9");
}

/* Kagetsu and Hogetsu are sure wins for Black, and Yusei for White. */
static void
test_computer_takes_either_role (void)
{
  static const char *const rules[] = { "opening=rif", "opening=yamaguchi", "opening=soosorv" };
  g_autoptr (QpRecord) kagetsu = qp_test_start ("gomoku", rules[0], "h8 h9 i9");
  g_autoptr (QpRecord) yusei = qp_test_start ("gomoku", rules[0], "h8 h9 j6");
  g_autoptr (QpRecord) hogetsu = qp_test_start ("gomoku", rules[1], "h8 i9 i7");
  g_autoptr (QpRecord) gift = qp_test_start ("gomoku", rules[2], "h8 h9 i9 a1 1");
  g_autofree char *kept = ask_computer (yusei, 5);
  g_autofree char *declared = ask_computer (hogetsu, 5);
  g_autofree char *taken = ask_computer (gift, 5);

  assert_text (ask_computer (kagetsu, 5), "swap");
  g_assert_cmpstr (kept, !=, "swap");
  g_assert_cmpint (g_ascii_strtoll (declared + strlen ("offer"), NULL, 10), >, 3);
  g_assert_cmpstr (taken, !=, "swap");

  for (int level = 1; level <= 3; level++)
    {
      g_autoptr (QpRecord) record = qp_test_start ("gomoku", rules[level - 1], "");

      while (qp_game_get_prompt (qp_record_get_game (record), qp_record_get_position (record))
             != NULL)
        g_free (ask_computer (record, level));
      g_assert_cmpuint (qp_record_get_current (record)->number, ==, 5);
    }
}

static void
test_soosorv_on_lan (void)
{
  g_autoptr (TestLan) host =
    qp_test_host (qp_test_lan_game ("gomoku", "opening=soosorv", "10m,60s/move"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  g_autofree char *sgf = NULL;

  qp_test_lan_play (host, guest, "h8 h9 j10 i8 offer3 swap g7 g8 g9 g8 f8");
  wait_until (!qp_lan_is_sending (guest));
  g_assert_cmpint (qp_lan_get_side (host), ==, QP_SIDE_SECOND);
  sgf = qp_test_sgf (qp_test_lan_record (host));
  assert_text (qp_test_sgf (qp_test_lan_record (guest)), sgf);
  assert_contains (sgf, "OT[60 limit]");
}

static void
test_other_records (void)
{
  g_autoptr (QpRecord) foreign = qp_test_import ("(;GM[4]RU[Taraguchi-10];B[aa];W[oo])");
  g_autoptr (QpRecord) damaged = qp_test_import ("(;GM[4]QO[swap2];QD[swap];B[aa];QD[?];W[oo])");

  g_assert_cmpuint (qp_record_get_warnings (foreign)->len, ==, 0);
  assert_refused (foreign, "swap", "does not allow");
  assert_text (qp_test_moves (damaged), "a15 o1");
  assert_contains (g_ptr_array_index (qp_record_get_warnings (damaged), 0), "does not allow");
}

static const char *
name_opening (const char *moves)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "rules=renju", moves);

  return qp_game_get_opening (qp_record_get_game (record), qp_record_get_position (record));
}

static void
test_names (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  assert_contains (name_opening ("h8 h9 i9 a1 a2"), "Kagetsu");
  assert_contains (name_opening ("h8 g8 g7"), "Kagetsu");
  assert_contains (name_opening ("h8 i9 i7"), "Hogetsu");
  assert_contains (name_opening ("h8 i9 f6"), "Suisei");
  g_assert_null (name_opening ("h8 h10 i9"));
  for (int i = 0; i < 50; i++)
    {
      g_autofree char *moves =
        g_strdup_printf ("h8 %c9 %c%d", 'h' + i / 25, 'f' + i % 5, 6 + i % 25 / 5);

      if (i % 25 != 12 && i != 17 && i != 25 + 18)
        g_hash_table_add (seen, (gpointer) name_opening (moves));
    }
  g_assert_cmpuint (g_hash_table_size (seen), ==, 26);
}

static void
play (QpMatch *match, const char *moves)
{
  g_auto (GStrv) words = qp_split_words (moves);

  for (char **word = words; *word != NULL; word++)
    g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), *word), NULL));
}

/* Three black stones' worth of advantage is not left to the person. */
static void
test_seats_follow (void)
{
  g_autoptr (QpMatch) match =
    qp_match_new_game (qp_test_start ("gomoku", "opening=swap2", ""), (int[]){ QP_LEVEL_HUMAN, 3 });
  QpRecord *record = qp_match_get_record (match);

  qp_match_set_pace (match, 0);
  qp_match_start (match);
  play (match, "h8 a1 i8");
  wait_until (!qp_match_get_status (match)->thinking);
  g_assert_cmpint (qp_match_get_level (match, QP_SIDE_FIRST), ==, 3);
  g_assert_cmpstr (qp_record_get_player (record, QP_SIDE_FIRST), ==, "Qipan level 3");
  g_assert_null (qp_record_get_player (record, QP_SIDE_SECOND));

  qp_match_undo (match);
  assert_text (qp_test_moves (record), "h8 a1");
  g_assert_cmpint (qp_match_get_level (match, QP_SIDE_FIRST), ==, QP_LEVEL_HUMAN);
  qp_match_undo (match);
  assert_text (qp_test_moves (record), "h8");
  g_assert_true (qp_match_check_turn (match, NULL));
}

static void
test_clocks_follow (void)
{
  g_autoptr (QpMatch) match = qp_match_new (
    qp_test_import ("(;GM[4]QO[swap2]QB[0]QW[0]TM[600];B[aa];W[bb];B[cc]BL[100]WL[500])"));
  QpClockFace black, white;

  qp_match_start (match);
  play (match, "swap");
  g_assert_cmpfloat (
    g_ascii_strtod (
      qp_props_get (&qp_record_get_current (qp_match_get_record (match))->node->props, "WL"), NULL),
    ==, 100);
  g_assert_true (qp_match_read_clock (match, QP_SIDE_FIRST, &black)
                 && qp_match_read_clock (match, QP_SIDE_SECOND, &white));
  g_assert_true (white.running && !black.running);
}

static void
test_computer_bargains (void)
{
  for (guint64 seed = 1; seed <= 6; seed++)
    {
      g_autoptr (QpRecord) record = qp_test_start ("gomoku", seed % 2 ? "opening=swap2" : TARAGUCHI,
                                                   seed == 6   ? "h8 h9 h10 h11 ten"
                                                   : seed == 5 ? "h8 h9 c3 two"
                                                               : "");
      const QpGame *game = qp_record_get_game (record);
      g_autoptr (QpComputer) computer =
        qp_computer_new (game, &(QpLimits){ .level = (int) seed, .nodes = 4000, .seed = seed });

      for (QpReport report; qp_game_get_prompt (game, qp_record_get_position (record)) != NULL;)
        {
          g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL,
                                             NULL, &report, NULL));
          g_assert_true (qp_record_play (record, report.candidates[0].line[0], NULL));
        }
      g_assert_cmpuint (qp_record_get_current (record)->number, >=, 3);
    }
}

static void
test_lan (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("gomoku", TARAGUCHI, "10m+2s"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  g_autoptr (TestLan) watcher = NULL;
  g_autofree char *sgf = NULL;

  qp_test_lan_play (host, guest, "h8 swap h9 h10 h11 " TEN_OFFERS " g7 g8");
  g_assert_cmpint (qp_lan_get_side (host), ==, QP_SIDE_SECOND);
  g_assert_cmpstr (qp_record_get_player (qp_test_lan_record (guest), QP_SIDE_FIRST), ==, "Guest");

  watcher =
    qp_test_join (host, &(QpLanConfig){ .name = "Watcher", .own = LOOPBACK, .watching = TRUE });
  sgf = qp_test_sgf (qp_test_lan_record (host));
  wait_until (!qp_lan_is_sending (guest));
  assert_text (qp_test_sgf (qp_test_lan_record (guest)), sgf);
  assert_text (qp_test_sgf (qp_test_lan_record (watcher)), sgf);

  qp_match_resign (qp_lan_get_match (guest));
  wait_until (qp_lan_get_game (guest)->phase == QP_PHASE_OVER);
  g_assert_cmpstr (qp_props_get (qp_record_get_root (qp_test_lan_record (host)), "RE"), ==, "W+R");
  qp_lan_offer (host, QP_OFFER_REMATCH);
  qp_lan_offer (guest, QP_OFFER_REMATCH);
  wait_until (qp_lan_get_game (guest)->number == 2);
  g_assert_cmpint (qp_lan_get_side (guest), ==, QP_SIDE_FIRST);
  g_assert_cmpstr (qp_lan_get_game (guest)->names[QP_SIDE_FIRST], ==, "Guest");
}

static void
test_lan_computers (void)
{
  g_autoptr (TestLan) host =
    qp_test_host (qp_test_lan_game ("gomoku", "size=7;opening=swap2", "none"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);

  for (int i = 0; i < 2; i++)
    {
      QpLan *end = i == 0 ? host : guest;
      g_autoptr (QpComputer) computer =
        qp_computer_new (qp_test_game ("gomoku"), &(QpLimits){ .level = 1, .seed = 1 });

      qp_match_set_pace (qp_lan_get_match (end), 0);
      qp_match_set_player (qp_lan_get_match (end), qp_lan_get_side (end), QP_PLAYER (computer));
    }
  wait_until (qp_lan_get_game (guest)->phase == QP_PHASE_OVER);
  g_assert_cmpuint (qp_test_lan_length (guest), >=, 9);
}

static void
test_show_win (void)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_start ("gomoku", "", "h8 a1 i8 a3 j8"));
  g_autoptr (QpScene) scene = NULL;
  const GArray *win;

  qp_match_start (match);
  play (match, "c1");
  qp_hinter_show_win (qp_hinter_get (match));
  wait_until ((win = qp_hinter_get_hint (qp_hinter_get (match))->win) != NULL);
  g_assert_cmpuint (win->len, ==, 3);
  g_assert_cmpint (qp_hinter_get_hint (qp_hinter_get (match))->winner, ==, QP_SIDE_FIRST);
  scene = qp_hinter_build_scene (qp_hinter_get (match));
  g_assert_cmpstr (qp_scene_get_label (scene, qp_move_to (g_array_index (win, QpMove, 0))), ==,
                   "1");
  g_assert_cmpuint (qp_record_get_length (qp_match_get_record (match)), ==, 7);
  play (match, "g8");
  g_assert_null (qp_hinter_get_hint (qp_hinter_get (match))->win);

  qp_hinter_show_win (qp_hinter_get (match));
  wait_until ((win = qp_hinter_get_hint (qp_hinter_get (match))->win) != NULL);
  g_assert_cmpuint (win->len, ==, 2);
  g_assert_cmpint (qp_hinter_get_hint (qp_hinter_get (match))->winner, ==, QP_SIDE_FIRST);
}

static void
test_warnings (void)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_start ("gomoku", "", "h8 a1 i8 a3 k8"));
  g_autoptr (QpOptions) style = qp_options_new (qp_test_game ("gomoku")->options->style);
  g_autoptr (QpScene) scene = qp_scene_new ((QpGrid){ 15, 15 });
  guint n_marks;

  qp_match_start (match);
  g_assert_null (qp_hinter_warn (qp_hinter_get (match), style, NULL));
  qp_options_set (style, "warnings", "on", NULL);
  assert_contains (qp_hinter_warn (qp_hinter_get (match), style, scene), "open three");
  qp_scene_get_marks (scene, &n_marks);
  g_assert_cmpuint (n_marks, ==, 3);
  play (match, "g8");
  g_assert_null (qp_hinter_warn (qp_hinter_get (match), style, NULL));
  play (match, "l8");
  assert_contains (qp_hinter_warn (qp_hinter_get (match), style, NULL), "a four");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/gomoku-play/swap2", test_swap2);
  g_test_add_func ("/gomoku-play/taraguchi", test_taraguchi);
  g_test_add_func ("/gomoku-play/ten-offers-are-saved", test_ten_offers);
  g_test_add_func ("/gomoku-play/rif", test_rif);
  g_test_add_func ("/gomoku-play/yamaguchi", test_yamaguchi);
  g_test_add_func ("/gomoku-play/soosorv", test_soosorv);
  g_test_add_func ("/gomoku-play/the-computer-takes-either-role", test_computer_takes_either_role);
  g_test_add_func ("/gomoku-play/soosorv-on-the-lan", test_soosorv_on_lan);
  g_test_add_func ("/gomoku-play/other-records-have-no-opening-rule", test_other_records);
  g_test_add_func ("/gomoku-play/twenty-six-names", test_names);
  g_test_add_func ("/gomoku-play/seats-follow-a-swap", test_seats_follow);
  g_test_add_func ("/gomoku-play/clocks-follow-a-swap", test_clocks_follow);
  g_test_add_func ("/gomoku-play/the-computer-bargains", test_computer_bargains);
  g_test_add_func ("/gomoku-play/an-opening-rule-on-the-lan", test_lan);
  g_test_add_func ("/gomoku-play/computers-follow-a-swap-on-the-lan", test_lan_computers);
  g_test_add_func ("/gomoku-play/finds-a-win-that-the-network-does-not-expect", test_unlikely_win);
  g_test_add_func ("/gomoku-play/shows-the-win", test_show_win);
  g_test_add_func ("/gomoku-play/warns-when-asked", test_warnings);
  return qp_test_run ();
}
