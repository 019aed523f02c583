/* Diagrams are rows from the top, joined by "/": X is black and O white. */
#include "qp-test.h"

/* Black is to move, unless @extra says PL[W]. */
static QpRecord *
set_up (const char *diagram, const char *extra)
{
  g_auto (GStrv) rows = g_strsplit (diagram, "/", -1);
  g_autoptr (GString) sgf = g_string_new (NULL);

  g_string_printf (sgf, "(;SZ[%d:%u]%s", (int) strlen (rows[0]), g_strv_length (rows), extra);
  for (int row = 0; rows[row] != NULL; row++)
    for (int column = 0; rows[row][column] != '\0'; column++)
      if (rows[row][column] != '.')
        g_string_append_printf (sgf, "A%c[%c%c]", rows[row][column] == 'X' ? 'B' : 'W',
                                'a' + column, 'a' + row);
  return qp_test_import (g_string_append_c (sgf, ')')->str);
}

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

static void
test_servers_komi (void)
{
  static const char *const cases[][2] = { { "KM[6.5]", "6.5" },   { "KM[375]", "7.5" },
                                          { "KM[650]", "6.5" },   { "KM[3.75]", "7.5" },
                                          { "KM[-5,5]", "-5.5" }, { "KM[]", "0" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = set_up ("../..", cases[i][0]);
      g_autoptr (QpOptions) options =
        qp_game_get_options (qp_test_game ("go"), qp_record_get_position (record));

      g_assert_cmpstr (qp_options_get (options, "komi"), ==, cases[i][1]);
    }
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

static char *
get_result (const QpScore *count)
{
  return qp_result_format (count->held.game, qp_score_get_result (count), QP_RESULT_STYLE_SGF);
}

static QpScore *
count_up (const char *diagram, const char *extra)
{
  g_autoptr (QpRecord) record = set_up (diagram, extra);
  QpScore *count;

  qp_test_play (record, "pass pass");
  count = qp_score_new (qp_record_get_game (record), qp_record_get_position (record));
  qp_score_propose (count, NULL);
  return count;
}

/* Black has 21 points, one under a dead stone, and 7 stones. White has 14 points and 7 stones. */
#define FINISHED                                                                                   \
  "...XO../"                                                                                       \
  "...XO../"                                                                                       \
  "...XO../"                                                                                       \
  "O..XO../"                                                                                       \
  "...XO../"                                                                                       \
  "...XO../"                                                                                       \
  "...XO.."

static void
test_count (void)
{
  g_autoptr (QpScore) area = count_up (FINISHED, "RU[Chinese]KM[7.5]");
  g_autoptr (QpScore) territory = count_up (FINISHED, "RU[Japanese]KM[6.5]");
  g_autoptr (QpScore) handicap = count_up (FINISHED, "RU[Chinese]KM[0]HA[7]");

  g_assert_true (area->dead[21]);
  assert_text (get_result (area), "W+0.5");
  assert_text (get_result (territory), "B+1.5");
  assert_text (get_result (handicap), "0");
}

static void
test_toggle (void)
{
  g_autoptr (QpScore) count = count_up (FINISHED, "RU[Japanese]KM[0]");

  qp_score_toggle (count, 21);
  assert_text (get_result (count), "W+14");
  qp_score_toggle (count, 21);
  qp_score_toggle (count, 4);
  g_assert_true (count->dead[6 * 7 + 4]);
  assert_text (get_result (count), "B+50");
}

/* At the top, a white group and a black one have an eye each and share a liberty. */
static void
test_seki (void)
{
  const char *diagram = ".O.X.XO../" //
                        "OOOXXXO../" //
                        "XXXOOOO../" //
                        "..XO...../" //
                        "..XO...../" //
                        "..XO...../" //
                        "..XO.....";
  g_autoptr (QpScore) japanese = count_up (diagram, "RU[Japanese]KM[0]");
  g_autoptr (QpScore) chinese = count_up (diagram, "RU[Chinese]KM[0]");

  g_assert_false (japanese->dead[1] || japanese->dead[3]);
  g_assert_cmpint (japanese->territory[0], ==, QP_SIDE_NONE);
  g_assert_cmpint (japanese->territory[4], ==, QP_SIDE_NONE);
  assert_text (get_result (japanese), "W+18");
  g_assert_cmpint (chinese->territory[0], ==, QP_SIDE_SECOND);
  g_assert_cmpint (chinese->territory[2], ==, QP_SIDE_NONE);
}

/* Black could give up three stones in the corner, but White has an eye already. */
static void
test_seki_with_a_sacrifice (void)
{
  g_autoptr (QpScore) count = count_up (".XO.OX./" //
                                        "X.OOOX./" //
                                        "OOOXXX./" //
                                        "XXXX.../" //
                                        "......./" //
                                        "XXXXXXX/" //
                                        "OOOOOOO/" //
                                        "......./" //
                                        ".......",
                                        "RU[Japanese]KM[0]");

  assert_text (get_result (count), "W+1");
}

/* The white stones on the right have much room, and no eye. */
static void
test_eyeless_dragon (void)
{
  g_autoptr (QpScore) count = count_up ("..OX.X.X...../" //
                                        "..OXXXXX..X../" //
                                        "..OX........./" //
                                        "..OXOOOOOOX../" //
                                        "..OXXXXXOXX../" //
                                        "..OX..OOOOO../" //
                                        "..OX..OXXXO../" //
                                        "..OX..O.X.O../" //
                                        "..OX..O.X.O../" //
                                        "..OX..X.X.X../" //
                                        "..OX........./" //
                                        "..OX..X...X../" //
                                        "..OX.........",
                                        "RU[Japanese]KM[0]");

  assert_text (get_result (count), "B+85");
}

/* Both of White's eyes look false, but its stones go round a living group. */
static void
test_ring_of_false_eyes (void)
{
  g_autoptr (QpScore) count = count_up (".OOOOOOX./" //
                                        "OXXXXXOX./" //
                                        "OX.X.XOX./" //
                                        "OXXXXXOX./" //
                                        "OOOOOO.OX/" //
                                        "XXXXXOOOX/" //
                                        "....XXXXX/" //
                                        "........./" //
                                        ".........",
                                        "RU[Japanese]KM[0]");

  assert_text (get_result (count), "B+26");
}

/* White has no eye yet, but half of the board to make some in. */
static void
test_open_game (void)
{
  g_autoptr (QpScore) count = count_up (".X.X...../" //
                                        "XXXX...../" //
                                        "........./" //
                                        "......O../" //
                                        "..X....../" //
                                        "......O../" //
                                        "........./" //
                                        "...O.O.../" //
                                        ".........",
                                        "RU[Japanese]KM[0]");

  for (int point = 0; point < 81; point++)
    g_assert_false (count->dead[point]);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go/rules/capture-gives-liberties", test_capture);
  g_test_add_func ("/go/rules/no-suicide", test_suicide);
  g_test_add_func ("/go/rules/ko", test_ko);
  g_test_add_func ("/go/rules/snapback-is-no-ko", test_snapback);
  g_test_add_func ("/go/rules/superko-is-chinese-only", test_superko);
  g_test_add_func ("/go/rules/two-passes-stop", test_passes);
  g_test_add_func ("/go/rules/sizes", test_sizes);
  g_test_add_func ("/go/rules/handicap", test_handicap);
  g_test_add_func ("/go/komi/as-servers-write-it", test_servers_komi);
  g_test_add_func ("/go/komi/our-own-is-exact", test_large_komi);
  g_test_add_func ("/go/count/area-and-territory", test_count);
  g_test_add_func ("/go/count/toggling-takes-the-chain", test_toggle);
  g_test_add_func ("/go/count/seki", test_seki);
  g_test_add_func ("/go/count/seki-with-a-sacrifice", test_seki_with_a_sacrifice);
  g_test_add_func ("/go/count/eyeless-dragon", test_eyeless_dragon);
  g_test_add_func ("/go/count/ring-of-false-eyes", test_ring_of_false_eyes);
  g_test_add_func ("/go/count/open-game", test_open_game);
  return qp_test_run ();
}
