/* Diagrams are FEN with a dot for each empty point, a rank a line, Black at the top. */
#include "qp-test.h"

#define DIAGRAM(...) ((const char *[]){ __VA_ARGS__, NULL })

static QpRecord *
set_up (const char **ranks, const char *rest)
{
  g_autofree char *board = g_strjoinv ("/", (char **) ranks);
  g_autofree char *options = g_strdup_printf ("fen=%s %s", g_strdelimit (board, ".", '1'), rest);

  return qp_test_start ("xiangqi", options, "");
}

static void
assert_ended (const QpRecord *record, QpSide winner, const char *reason)
{
  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_OVER);
  g_assert_cmpint (qp_test_outcome (record).winner, ==, winner);
  g_assert_cmpstr (qp_test_outcome (record).reason, ==, reason);
  assert_text (qp_test_legal (record, ""), "");
}

static void
test_horse (void)
{
  g_autoptr (QpRecord) record = set_up (DIAGRAM ("...k.....", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 "..p......", //
                                                 "..NP.....", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 "....K...."),
                                        "w");

  assert_text (qp_test_legal (record, "c4"), "c4a3 c4a5 c4b2 c4d2");
  assert_refused (record, "c4d6", "leg is blocked");
  assert_refused (record, "c4c6", "one point straight");
}

static void
test_elephant (void)
{
  g_autoptr (QpRecord) record = set_up (DIAGRAM ("...k.....", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 "..B......", //
                                                 ".p.......", //
                                                 ".........", //
                                                 ".........", //
                                                 "....K...."),
                                        "w");

  assert_text (qp_test_legal (record, "c4"), "c4e2");
  assert_refused (record, "c4a2", "eye is blocked");
  assert_refused (record, "c4e6", "river");
}

static void
test_cannon_and_chariot (void)
{
  g_autoptr (QpRecord) record = set_up (DIAGRAM ("r..k.....", //
                                                 "n........", //
                                                 ".........", //
                                                 "p........", //
                                                 ".........", //
                                                 "C.p......", //
                                                 "R..n....c", //
                                                 "P........", //
                                                 ".........", //
                                                 "....K...."),
                                        "w");

  assert_text (qp_test_legal (record, "a4"), "a4a5 a4a8 a4b4");
  assert_refused (record, "a4a6", "only by jumping");
  assert_refused (record, "a4a9", "exactly one");
  assert_refused (record, "a4a7", "jumps only to capture");
  assert_text (qp_test_legal (record, "a3"), "a3b3 a3c3 a3d3");
  assert_refused (record, "a3i3", "cannot jump");
  assert_refused (record, "a3a2", "your own pieces");
}

static void
test_palace (void)
{
  g_autoptr (QpRecord) record = set_up (DIAGRAM ("....k....", //
                                                 "p........", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 "...K.A...", //
                                                 ".........", //
                                                 "........."),
                                        "w");

  assert_text (qp_test_legal (record, ""), "d2d1 f2e1");
  assert_refused (record, "d2d3", "stay in the palace");
  assert_refused (record, "f2g1", "stay in the palace");
  assert_refused (record, "d2e2", "face each other");
}

static void
test_soldiers (void)
{
  g_autoptr (QpRecord) record = set_up (DIAGRAM ("...k...P.", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 "..P......", //
                                                 "P........", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 "....K...."),
                                        "w");

  assert_text (qp_test_legal (record, "a4"), "a4a5");
  assert_text (qp_test_legal (record, "c5"), "c5b5 c5c6 c5d5");
  assert_text (qp_test_legal (record, "h9"), "h9g9 h9i9");
  assert_refused (record, "a4b4", "after crossing the river");
  assert_refused (record, "c5c4", "backwards");
}

static void
test_check (void)
{
  g_autoptr (QpRecord) record = set_up (DIAGRAM ("...k.....", //
                                                 "....r....", //
                                                 ".........", //
                                                 ".........", //
                                                 ".........", //
                                                 "....N....", //
                                                 ".........", //
                                                 ".........", //
                                                 "R........", //
                                                 "....K...."),
                                        "w");
  const QpRules *rules = qp_record_get_game (record)->rules;

  assert_refused (record, "e4c5", "put your general in check");
  assert_refused (record, "e8e7", "Red’s turn");
  g_assert_null (rules->get_alert (qp_record_get_position (record)));

  qp_test_play (record, "a1a2 e8e4");
  g_assert_cmpstr (rules->get_alert (qp_record_get_position (record)), ==, "Check!");
  g_assert_cmpint (rules->get_captures (qp_record_get_position (record), QP_SIDE_SECOND), ==, 1);
  assert_text (qp_test_legal (record, ""), "a2e2 e0f0");
  assert_refused (record, "a2a3", "general is in check");
}

#define LONE_CHARIOT "fen=3k5/9/9/9/9/1R7/9/9/9/4K4 w"

static void
test_mate_and_stalemate (void)
{
  g_autoptr (QpRecord) mate = qp_test_start ("xiangqi", LONE_CHARIOT, "b4d4");
  g_autoptr (QpRecord) stalemate = qp_test_start ("xiangqi", LONE_CHARIOT, "b4b8");

  assert_ended (mate, QP_SIDE_FIRST, "checkmate");
  assert_ended (stalemate, QP_SIDE_FIRST, "stalemate");
  assert_refused (mate, "d9d8", "game is over");
}

static void
test_perpetual_check (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "fen=3k5/1R7/9/9/9/9/9/9/9/5K3 w",
                                               "b8b9 d9d8 b9b8 d8d9 b8b9 d9d8 b9b8");

  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_PLAYING);
  qp_test_play (record, "d8d9");
  assert_ended (record, QP_SIDE_SECOND, "perpetual check");
}

static void
test_repetition (void)
{
  g_autoptr (QpRecord) quiet =
    qp_test_start ("xiangqi", "", "b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0 c7b9");
  g_autoptr (QpRecord) some_checks = qp_test_start ("xiangqi", "fen=3k5/9/1R7/9/9/9/9/9/9/5K3 w",
                                                    "b7b9 d9d8 b9b7 d8d9 b7b9 d9d8 b9b7 d8d9");

  assert_ended (quiet, QP_SIDE_NONE, "repetition");
  assert_ended (some_checks, QP_SIDE_NONE, "repetition");
}

static void
assert_ruling (const char *fen, const char *cycle, QpSide winner, const char *reason)
{
  g_autofree char *options = g_strconcat ("fen=", fen, NULL);
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", options, cycle);

  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_PLAYING);
  qp_test_play (record, cycle);
  assert_ended (record, winner, reason);
}

static void
test_chase (void)
{
  const char *by_chariot = "a2b2 b6c6 b2c2 c6a6 c2a2 a6b6";

  /* A chariot after a cannon: on its own, protected, and one of two. */
  assert_ruling ("5k3/9/9/1c7/9/9/9/R8/9/3K5 w", by_chariot, QP_SIDE_SECOND, "perpetual chase");
  assert_ruling ("5k3/9/9/1c6r/9/9/9/R8/9/3K5 w", by_chariot, QP_SIDE_NONE, "repetition");
  assert_ruling ("5k3/9/9/cc7/9/9/9/R8/9/3K5 w", "a2b2 f9f8 b2a2 f8f9", QP_SIDE_NONE, "repetition");

  /* Protection is no help to a chariot against a cannon. A soldier may chase, and be chased at
   * home. */
  assert_ruling ("5k3/9/9/1r6r/9/9/PP7/C8/9/3K5 w", "a2b2 b6a6 b2a2 a6b6", QP_SIDE_SECOND,
                 "perpetual chase");
  assert_ruling ("5k3/9/1c7/P8/9/9/9/9/9/3K5 w", "a6b6 b7a7 b6a6 a7b7", QP_SIDE_NONE, "repetition");
  assert_ruling ("5k3/9/9/p8/9/9/9/1R7/9/3K5 w", "b2a2 f9f8 a2b2 f8f9", QP_SIDE_NONE, "repetition");

  /* To face a chariot that could take first is to offer an exchange. */
  assert_ruling ("5k3/9/9/1r7/9/9/9/R8/9/3K5 w", "a2b2 b6a6 b2a2 a6b6", QP_SIDE_NONE, "repetition");
}

static void
test_chase_exceptions (void)
{
  /* A soldier that has crossed the river may not be chased. */
  assert_ruling ("5k3/9/9/9/9/1p7/9/R8/9/3K5 w", "a2b2 b4a4 b2a2 a4b4", QP_SIDE_SECOND,
                 "perpetual chase");

  /* A pinned chariot threatens nothing. */
  assert_ruling ("3r1k3/9/9/9/9/c8/9/3R5/9/3K5 w", "d2d4 a4a3 d4d3 a3a2 d3d2 a2a4", QP_SIDE_NONE,
                 "repetition");

  /* Black is held to the same rules. */
  assert_ruling ("5k3/9/r8/9/9/9/1C7/9/9/3K5 b", "a7b7 b3a3 b7a7 a3b3", QP_SIDE_FIRST,
                 "perpetual chase");
}

static guint
count_leaves (const QpGame *game, const QpPosition *position, int depth)
{
  QpMove moves[QP_MAX_MOVES];
  int n_moves = game->rules->list_moves (position, moves);
  guint leaves = depth == 1 ? (guint) n_moves : 0;

  for (int i = 0; i < n_moves && depth > 1; i++)
    {
      g_auto (QpOwnedPosition) next = qp_owned_position_copy (game, position);

      g_assert_true (qp_game_play (game, next.position, moves[i], NULL));
      leaves += count_leaves (game, next.position, depth - 1);
    }
  return leaves;
}

/* The counts are Fairy-Stockfish's. */
static void
test_perft (void)
{
  static const struct
  {
    const char *options;
    guint leaves;
  } cases[] = {
    { "", 79666 },
    { "fen=2baka3/4n4/2n1b4/4C3p/2p1P1r2/1N4c2/P3c4/4B1N2/3RA4/2BAK4 w", 47078 },
    { "fen=3ak4/2P1a4/4bN3/9/4C1b2/2n6/3p5/4BA3/c2r5/2B1KA1R1 b", 1122 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = qp_test_start ("xiangqi", cases[i].options, "");

      g_assert_cmpuint (
        count_leaves (qp_record_get_game (record), qp_record_get_position (record), 3), ==,
        cases[i].leaves);
    }
}

static void
test_warning (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("xiangqi", "fen=5k3/9/9/1c7/9/9/9/R8/9/3K5 w", "a2b2 b6a6 b2a2");
  const QpRules *rules = qp_record_get_game (record)->rules;

  g_assert_null (rules->get_alert (qp_record_get_position (record)));
  qp_test_play (record, "a6b6");
  assert_contains (rules->get_alert (qp_record_get_position (record)), "Perpetual chase loses");
  qp_test_play (record, "a2b2");
  g_assert_null (rules->get_alert (qp_record_get_position (record)));
}

static void
test_no_attackers (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("xiangqi", "fen=3k5/4a4/9/9/9/9/9/4B4/4p4/4K4 w", "");

  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_PLAYING);
  qp_test_play (record, "e0e1");
  assert_ended (record, QP_SIDE_NONE, "neither side can attack");
}

static void
test_openings (void)
{
  static const char *const cases[][2] = {
    { "", NULL },
    { "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", "Central Cannon against Screen Horses" },
    { "b2e2 h9g7 b0c2 b9c7", "Central Cannon against Screen Horses" },
    { "h2e2 b9c7 h0g2 h7f7 i0h0 h9g7", "Central Cannon against Sandwiched Horses" },
    { "b2e2 b7e7", "Same Direction Cannons" },
    { "b2e2 h7e7", "Opposite Direction Cannons" },
    { "g3g4 h7g7", "Soldier Opening against Thundering Cannon" },
    { "e0e1 h7e7 h2e2", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", cases[i][0]);

      g_assert_cmpstr (
        qp_game_get_opening (qp_record_get_game (record), qp_record_get_position (record)), ==,
        cases[i][1]);
    }
}

static void
test_sixty_moves (void)
{
  g_autoptr (QpRecord) quiet = qp_test_start ("xiangqi", LONE_CHARIOT " - - 118 70", "b4b3");
  g_autoptr (QpRecord) mate = qp_test_start ("xiangqi", LONE_CHARIOT " - - 119 70", "b4d4");
  g_autoptr (QpRecord) capture =
    qp_test_start ("xiangqi", "fen=3k5/9/9/9/9/1Rp6/9/9/9/4K4 w - - 119 70", "b4c4");

  g_assert_cmpint (qp_test_outcome (quiet).phase, ==, QP_PHASE_PLAYING);
  qp_test_play (quiet, "d9d8");
  assert_ended (quiet, QP_SIDE_NONE, "60 moves without a capture");
  assert_ended (mate, QP_SIDE_FIRST, "checkmate");
  assert_text (qp_test_position (capture), "3k5/9/9/9/9/2R6/9/9/9/4K4 b - - 0 70");
}

static void
test_fen_forms (void)
{
  static const char *const forms[] = {
    "4k4/9/4b4/9/9/9/9/2N6/9/3K5 w - - 0 1",
    "4k4/9/4e4/9/9/9/9/2H6/9/3K5 r",
    "  4k4/9/4b4/9/9/9/9/2N6/9/3K5\r\n",
    "\ufeffA study\n[FEN \"4k4/9/4b4/9/9/9/9/2N6/9/3K5 W - - 0 1\"]\n",
    "position fen 4k4/9/4b4/9/9/9/9/2N6/9/3K5\tw",
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autoptr (QpRecord) record = qp_test_import (forms[i]);

      assert_text (qp_test_position (record), forms[0]);
    }
}

static void
test_fen_faults (void)
{
  static const char *const cases[][2] = {
    { "rnbakabnr/9/1c5c1/8/8/8/8/1C5C1/9/RNBAKABNR w", "rank 6 has 8 files" },
    { "3k5/9/9/9/9/9/9/9/4K4 w", "9 ranks" },
    { "3k5/9/9/9/9/9/9/9/RRRRRRRRRRRR/4K4 w", "rank 1 has 12 files" },
    { "3k5/9/9/9/4Q4/9/9/9/9/4K4 w", "“Q”" },
    { "3k5/9/9/9/9/9/9/9/9/4K4 x", "side to move" },
    { "3k5/9/9/9/9/9/9/9/9/4K4 w - - soon 1", "soon" },
    { "3k5/9/9/9/9/9/9/9/9/9 w", "no red general" },
    { "3k5/9/9/9/9/9/9/9/9/K8 w", "outside the palace" },
    { "3k5/9/9/9/9/9/9/9/RRR6/4K4 w", "red chariot too many" },
    { "3k5/9/9/9/9/9/9/9/3A5/4K4 w", "red advisor can ever stand on d1" },
    { "3k5/9/9/2B6/9/9/9/9/9/4K4 w", "red elephant can ever stand on c6" },
    { "4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other" },
    { "3k5/9/9/9/9/9/9/9/3R5/4K4 w", "just moved is in check" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (qp_test_game ("xiangqi")->notation->parse_position (cases[i][0], &error));
      assert_contains (error->message, cases[i][1]);
    }
}

static char *
label (const QpRecord *record, const char *move, const char *id, const char *value)
{
  const QpGame *game = qp_record_get_game (record);
  g_autoptr (QpOptions) style = qp_options_new (game->options->style);

  g_assert_true (qp_options_set (style, id, value, NULL));
  return qp_game_label_move (game, qp_record_get_position (record), qp_test_move (record, move),
                             style);
}

static void
test_notation (void)
{
  static const char *const cases[][4] = {
    { "", "h2e2", "炮二平五", "C2.5" },
    { "fen=3k5/9/7n1/9/9/9/9/9/9/4K4 b", "h7g5", "马８进７", "H8+7" },
    { "fen=3k5/9/9/9/R8/9/R8/9/9/4K4 w", "a5a7", "前车进二", "R++2" },
    { "fen=3k5/9/c8/9/c8/9/9/9/9/4K4 b", "a7a8", "后炮退１", "C--1" },
    { "fen=5k3/9/9/9/9/9/9/3A5/9/3AK4 w", "d2e1", "仕六退五", "A6-5" },
    { "fen=5k3/9/2P6/2P6/2P6/9/9/9/9/4K4 w", "c6b6", "中兵平八", "P..8" },
    { "fen=5k3/9/2P3P2/2P3P2/9/9/9/9/9/4K4 w", "c7c8", "三兵进一", "Pc+1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = qp_test_start ("xiangqi", cases[i][0], "");

      assert_text (label (record, cases[i][1], "notation", "chinese"),
                   cases[i][qp_text_is_drawable ("马") ? 2 : 3]);
      assert_text (label (record, cases[i][1], "notation", "wxf"), cases[i][3]);
      g_assert_cmpuint (qp_test_move (record, cases[i][2]), ==, qp_test_move (record, cases[i][1]));
      g_assert_cmpuint (qp_test_move (record, cases[i][3]), ==, qp_test_move (record, cases[i][1]));
    }
}

static void
test_loose_notation (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", "H2-E2 馬8進7 n2+3 ｒ９＝８");
  g_autoptr (QpRecord) pair = qp_test_start ("xiangqi", "fen=3k5/9/9/9/R8/R8/9/9/9/4K4 w", "");

  assert_text (qp_test_moves (record), "h2e2 h9g7 h0g2 i9h9");
  g_assert_cmpuint (qp_test_move (pair, "车九进一"), ==, qp_test_move (pair, "a5a6"));
  assert_refused (pair, "车九平八", "Two pieces");
  assert_refused (pair, "马二进三", "No piece");
  assert_refused (pair, "hello", "not a move");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/xiangqi/rules/horse-leg", test_horse);
  g_test_add_func ("/xiangqi/rules/elephant-eye-and-river", test_elephant);
  g_test_add_func ("/xiangqi/rules/cannon-needs-one-screen", test_cannon_and_chariot);
  g_test_add_func ("/xiangqi/rules/palace-and-facing-generals", test_palace);
  g_test_add_func ("/xiangqi/rules/soldiers", test_soldiers);
  g_test_add_func ("/xiangqi/rules/no-move-into-check", test_check);
  g_test_add_func ("/xiangqi/rules/mate-and-stalemate-lose", test_mate_and_stalemate);
  g_test_add_func ("/xiangqi/rules/perpetual-check-loses", test_perpetual_check);
  g_test_add_func ("/xiangqi/rules/other-repetition-draws", test_repetition);
  g_test_add_func ("/xiangqi/rules/perpetual-chase-loses", test_chase);
  g_test_add_func ("/xiangqi/rules/what-counts-as-a-chase", test_chase_exceptions);
  g_test_add_func ("/xiangqi/rules/perft", test_perft);
  g_test_add_func ("/xiangqi/rules/the-offender-is-warned", test_warning);
  g_test_add_func ("/xiangqi/rules/no-attackers-draw", test_no_attackers);
  g_test_add_func ("/xiangqi/openings-are-named", test_openings);
  g_test_add_func ("/xiangqi/rules/sixty-moves-draw", test_sixty_moves);
  g_test_add_func ("/xiangqi/fen/forms", test_fen_forms);
  g_test_add_func ("/xiangqi/fen/faults-are-named", test_fen_faults);
  g_test_add_func ("/xiangqi/notation/chinese-and-wxf", test_notation);
  g_test_add_func ("/xiangqi/notation/as-people-write-it", test_loose_notation);
  return qp_test_run ();
}
