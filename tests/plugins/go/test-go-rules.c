#include "diagram.h"

static void
test_capture (void)
{
  g_autoptr (QpRecord) record = set_up (".OOX/" //
                                        "OXX./" //
                                        "X...",
                                        "");

  qp_test_play (record, "A3");
  assert_text (qp_test_position (record), "X..X/.XX./X...");
  g_assert_cmpint (qp_record_get_game (record)->rules->get_captures (
                     qp_record_get_position (record), QP_SIDE_FIRST),
                   ==, 3);
}

static void
test_suicide (void)
{
  g_autoptr (QpRecord) record = set_up (".O.XO/" //
                                        "O.OO./" //
                                        ".....",
                                        "");

  assert_refused (record, "A3", "suicide");
  assert_refused (record, "C3", "suicide");
  assert_refused (record, "B3", "occupied");
  assert_refused (record, "F1", "not a point of the 5×3 board");
}

static void
test_ko (void)
{
  g_autoptr (QpRecord) record = set_up (".XO../" //
                                        "XO.O./" //
                                        ".XO..",
                                        "RU[Japanese]");

  qp_test_play (record, "C2");
  assert_refused (record, "B2", "Ko");
  qp_test_play (record, "E1 E3 B2");
  assert_refused (record, "C2", "Ko");
}

static void
test_snapback (void)
{
  g_autoptr (QpRecord) record = set_up ("..OX./" //
                                        "OOOX./" //
                                        "XXXX.",
                                        "RU[Chinese]");

  qp_test_play (record, "B3 A3 B3");
  assert_text (qp_test_position (record), ".X.X./...X./XXXX.");
}

/* White gives two stones and takes one back, which would leave the board as it was. */
static void
test_superko (void)
{
  const char *diagram = ".O.O./" //
                        "XXOO./" //
                        ".....";
  g_autoptr (QpRecord) chinese = set_up (diagram, "RU[Chinese]PL[W]");
  g_autoptr (QpRecord) japanese = set_up (diagram, "RU[Japanese]PL[W]");
  g_autoptr (QpRecord) tiny = qp_test_start ("go", "size=2;rules=chinese", "A1 B2 A2 B1 A1 A2");

  qp_test_play (chinese, "A3 C3");
  qp_test_play (japanese, "A3 C3 B3");
  assert_text (qp_test_position (japanese), diagram);
  assert_refused (chinese, "B3", "Superko");
  assert_refused (tiny, "A1", "Superko");
}

static void
test_passes (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9", "pass E5 pass");

  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_PLAYING);
  qp_test_play (record, "pass");
  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_COUNTING);
  qp_test_play (record, "pass");
  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_PLAYING);
}

static void
test_sizes (void)
{
  g_autoptr (QpRecord) wide = qp_test_start ("go", "size=25x2", "Z2 J1");
  g_autoptr (QpOptions) options = qp_options_new (qp_test_game ("go")->options->game);

  assert_text (qp_test_position (wide), "........................X/........O................");
  g_assert_false (qp_options_set (options, "size", "1", NULL)
                  || qp_options_set (options, "size", "9x26", NULL));
}

static void
test_handicap (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9;handicap=5", "");
  g_autoptr (QpOptions) options =
    qp_game_get_options (qp_test_game ("go"), qp_record_get_position (record));
  g_autoptr (GError) error = NULL;

  assert_text (
    qp_test_position (record),
    "........./........./..X...X../........./....X..../........./..X...X../........./.........");
  g_assert_cmpint (qp_record_get_game (record)->rules->get_turn (qp_record_get_position (record)),
                   ==, QP_SIDE_SECOND);
  g_assert_cmpfloat (qp_options_get_number (options, "komi"), ==, 0.5);

  qp_options_set (options, "size", "8", NULL);
  g_assert_null (qp_record_new_from_options (qp_test_game ("go"), options, &error));
  assert_contains (error->message, "at most 4");
}

/* Own komi is not a server's hundredths, however large. */
static void
test_large_komi (void)
{
  for (const char *const *komi = (const char *[]){ "150", "-150", "6.25", NULL }; *komi != NULL;
       komi++)
    {
      g_autofree char *setting = g_strconcat ("komi=", *komi, NULL);
      g_autoptr (QpRecord) record = qp_test_start ("go", setting, "");
      g_autoptr (QpOptions) options =
        qp_game_get_options (qp_test_game ("go"), qp_record_get_position (record));

      g_assert_cmpstr (qp_options_get (options, "komi"), ==, *komi);
    }
}

static int
get_captures (const QpRecord *record, QpSide side)
{
  return qp_record_get_game (record)->rules->get_captures (qp_record_get_position (record), side);
}

static void
test_suicide_by_rules (void)
{
  static const char *const rules[] = { "RU[NZ]",  "RU[Tromp-Taylor]", "RU[GOE]",
                                       "RU[AGA]", "RU[Chinese]",      "RU[Japanese]" };

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autoptr (QpRecord) record = set_up ("X.O.O/" //
                                            "OO.O./" //
                                            "....O",
                                            rules[i]);

      assert_refused (record, "D3", "suicide");
      if (i >= 3)
        {
          assert_refused (record, "B3", "suicide");
          continue;
        }
      qp_test_play (record, "B3");
      assert_text (qp_test_position (record), "..O.O/OO.O./....O");
      g_assert_cmpint (get_captures (record, QP_SIDE_SECOND), ==, 2);
    }
}

/* After three stones the board is as it was, but with Black to move, where it was White's turn. */
static void
test_situational_superko (void)
{
  const char *diagram = ".O.O./" //
                        "XXOO./" //
                        ".....";
  g_autoptr (QpRecord) aga = set_up (diagram, "RU[AGA]PL[W]");
  g_autoptr (QpRecord) after_pass = set_up (diagram, "RU[NZ]");
  g_autoptr (QpRecord) tromp_taylor = set_up (diagram, "RU[Tromp-Taylor]PL[W]");

  qp_test_play (aga, "A3 C3 B3");
  assert_text (qp_test_position (aga), diagram);
  qp_test_play (aga, "pass");
  assert_refused (aga, "A3", "Superko");

  qp_test_play (after_pass, "pass A3 C3");
  assert_refused (after_pass, "B3", "Superko");
  qp_test_play (tromp_taylor, "A3 C3");
  assert_refused (tromp_taylor, "B3", "Superko");
}

static void
test_suicide_repeats (void)
{
  g_autoptr (QpRecord) positional = set_up ("..O./OOO./....", "RU[Tromp-Taylor]");
  g_autoptr (QpRecord) situational = set_up ("..O./OOO./....", "RU[NZ]");

  qp_test_play (positional, "A3 pass");
  assert_refused (positional, "B3", "Superko");
  qp_test_play (situational, "A3 pass B3");
  assert_text (qp_test_position (situational), "..O./OOO./....");
}

static void
test_pass_stones (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9;rules=aga", "E5 pass pass");

  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_PLAYING);
  qp_test_play (record, "pass");
  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_COUNTING);
  g_assert_cmpint (get_captures (record, QP_SIDE_FIRST), ==, 2);
  g_assert_cmpint (get_captures (record, QP_SIDE_SECOND), ==, 1);
  qp_test_play (record, "pass");
  g_assert_cmpint (qp_test_outcome (record).phase, ==, QP_PHASE_PLAYING);
}

static void
test_rules_are_saved (void)
{
  static const char *const cases[][3] = {
    { "chinese", "RU[Chinese]", "7.5" },
    { "japanese", "RU[Japanese]", "6.5" },
    { "aga", "RU[AGA]", "7.5" },
    { "new-zealand", "RU[NZ]", "7" },
    { "tromp-taylor", "RU[Tromp-Taylor]", "7.5" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *setting = g_strconcat ("rules=", cases[i][0], NULL);
      g_autoptr (QpRecord) record = qp_test_start ("go", setting, "");
      g_autofree char *sgf = qp_test_sgf (record);
      g_autoptr (QpRecord) again = qp_test_import (sgf);

      assert_contains (sgf, cases[i][1]);
      assert_text (get_option (again, "rules"), cases[i][0]);
      assert_text (get_option (again, "komi"), cases[i][2]);
    }
}

static void
test_handicap_steps (void)
{
  const QpGame *game = qp_test_game ("go");
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=9;komi=7", "");
  g_autoptr (QpOptions) options = qp_game_get_options (game, qp_record_get_position (record));

  g_assert_true (game->rules->set_handicap (options, 0));
  g_assert_cmpstr (qp_options_get (options, "komi"), ==, "7");
  g_assert_true (game->rules->set_handicap (options, 5));
  g_assert_null (qp_options_get (options, "komi"));
  g_assert_false (game->rules->set_handicap (options, 6));
  g_assert_cmpstr (qp_options_get (options, "handicap"), ==, "5");
  qp_options_set (options, "size", "19", NULL);
  g_assert_true (game->rules->set_handicap (options, 9));
  g_assert_false (game->rules->set_handicap (options, 10));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go/rules/capture-gives-liberties", test_capture);
  g_test_add_func ("/go/rules/no-suicide", test_suicide);
  g_test_add_func ("/go/rules/ko", test_ko);
  g_test_add_func ("/go/rules/snapback-is-no-ko", test_snapback);
  g_test_add_func ("/go/rules/positional-superko", test_superko);
  g_test_add_func ("/go/rules/two-passes-stop", test_passes);
  g_test_add_func ("/go/rules/sizes", test_sizes);
  g_test_add_func ("/go/rules/handicap", test_handicap);
  g_test_add_func ("/go/rules/handicap-steps-suit-the-board", test_handicap_steps);
  g_test_add_func ("/go/rules/own-komi-is-exact", test_large_komi);
  g_test_add_func ("/go/rules/suicide-of-two-where-allowed", test_suicide_by_rules);
  g_test_add_func ("/go/rules/situational-superko", test_situational_superko);
  g_test_add_func ("/go/rules/suicide-can-repeat", test_suicide_repeats);
  g_test_add_func ("/go/rules/aga-white-passes-last", test_pass_stones);
  g_test_add_func ("/go/rules/each-set-is-saved", test_rules_are_saved);
  return qp_test_run ();
}
