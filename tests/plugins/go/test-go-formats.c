/* Go records as servers and people write them. */
#include "diagram.h"
#include "qp-result.h"

static QpRecord *
import_root (const char *properties)
{
  g_autofree char *sgf = g_strdup_printf ("(;GM[1]CA[UTF-8]%s)", properties);

  return qp_test_import (sgf);
}

static char *
get_warnings (const QpRecord *record)
{
  const GPtrArray *warnings = qp_record_get_warnings (record);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < warnings->len; i++)
    g_string_append (text, g_ptr_array_index (warnings, i));
  return g_string_free (text, FALSE);
}

static char *
get_result (const QpRecord *record)
{
  const QpGame *game = qp_record_get_game (record);

  return qp_result_format (game,
                           qp_result_parse (game, qp_props_get (qp_record_get_root (record), "RE")),
                           QP_RESULT_STYLE_SGF);
}

/* Each case is properties, the option's value, and part of the warning that is due. They must hold
 * after saving too. */
static void
check_option (const char *id, const char *const (*cases)[3])
{
  for (; (*cases)[0] != NULL; cases++)
    {
      g_autoptr (QpRecord) record = import_root ((*cases)[0]);
      g_autofree char *saved = qp_test_sgf (record);
      g_autoptr (QpRecord) again = qp_test_import (saved);
      g_autofree char *warnings = get_warnings (record);

      g_test_message ("%s", (*cases)[0]);
      assert_text (get_option (record, id), (*cases)[1]);
      assert_text (get_option (again, id), (*cases)[1]);
      if ((*cases)[2] != NULL)
        assert_contains (warnings, (*cases)[2]);
      else
        g_assert_cmpstr (warnings, ==, "");
    }
}

static void
test_rules (void)
{
  check_option ("rules", (const char *const[][3]){
                           { "", "japanese" },
                           { "RU[]", "japanese" },
                           { "KM[3.75]", "chinese" },
                           { "RU[ chinese ]", "chinese" },
                           { "RU[中国规则]", "chinese" },
                           { "RU[chinese-ogs]", "chinese" },
                           { "RU[Ing Goe]", "chinese" },
                           { "RU[JPN]", "japanese" },
                           { "RU[Korean]", "japanese" },
                           { "RU[日本ルール]", "japanese" },
                           { "RU[Japanese (1989)]", "japanese" },
                           { "RU[AGA rules]", "aga" },
                           { "RU[AGA (Area)]", "aga" },
                           { "RU[BGA]", "aga" },
                           { "RU[Française]", "aga" },
                           { "RU[New Zealand]", "new-zealand" },
                           { "RU[new_zealand]", "new-zealand" },
                           { "RU[TrompTaylor]", "tromp-taylor" },
                           { "RU[koSIMPLEscoreAREAtaxNONEsui0whbN]", "chinese" },
                           { "RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]", "japanese" },
                           { "RU[koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1]", "aga" },
                           { "RU[koSITUATIONALscoreAREAtaxNONEsui1]", "new-zealand" },
                           { "RU[koPOSITIONALscoreAREAtaxNONEsui1]", "tromp-taylor" },
                           { "RU[koSIMPLEscoreAREAtaxALLsui0]", "chinese", "unknown" },
                           { "RU[Old Chinese]", "chinese", "“Old Chinese” are unknown" },
                           { "RU[Martian]", "japanese", "“Martian” are unknown" },
                           { NULL } });
}

static void
test_komi (void)
{
  check_option ("komi",
                (const char *const[][3]){
                  { "KM[6.5]", "6.5" },
                  { "KM[]", "0" },
                  { "KM[.5]", "0.5" },
                  { "KM[-5,5]", "-5.5" },
                  { "KM[50]", "50" },
                  { "KM[375]", "7.5" },
                  { "KM[650]", "6.5" },
                  { "KM[3.75]", "7.5" },
                  { "KM[50]HA[1]AP[GNU Go:3.8]AP[foxwq]", "0.5" },
                  { "KM[-750]AP[GNU Go:3.8]AP[foxwq]", "-7.5" },
                  { "KM[6.5]AP[foxwq]", "6.5" },
                  { "KM[0]HA[1]RU[Chinese]RE[B+8.50]AP[foxwq]", "0" },
                  { "KM[0]HA[0]RE[B+3.00]AP[foxwq]", "0" },
                  { "KM[0]HA[0]RU[Japanese]RE[W+0.50]AP[foxwq]", "6.5", "komi is in doubt" },
                  { "KM[0]HA[0]RU[Chinese]RE[W+R]AP[foxwq]", "7.5", "komi is in doubt" },
                  { "RE[W+2.5]", "0", "komi is in doubt" },
                  { "KO[6.5]", "6.5" },
                  { "KO[3.75]", "7.5" },
                  { "KM[5.5]KO[7.5]", "5.5" },
                  { "KM[５目半]", "5.5" },
                  { "KM[六目半]", "6.5" },
                  { "KM[半目]", "0.5" },
                  { "KM[黑贴3又3/4子]", "7.5" },
                  { "KM[二又四分之三子]", "5.5" },
                  { "KM[3¾子]", "7.5" },
                  { "KM[덤 6집반]", "6.5" },
                  { "KM[逆コミ5目]", "-5" },
                  { "KM[6 1/2]", "6.5" },
                  { "KM[8 points]", "8" },
                  { NULL } });
}

static void
test_results (void)
{
  static const char *const cases[][2] = {
    { "B+Resign", "B+R" },
    { "W+21.50", "W+21.5" },
    { "W+", "W+" },
    { "B + 2,5", "B+2.5" },
    { "W+3目半", "W+3.5" },
    { "白胜0.5目", "W+0.5" },
    { "黑半目胜", "B+0.5" },
    { "黑胜3/4子", "B+1.5" },
    { "白勝二又四分之一子", "W+4.5" },
    { "黑185子胜", "B+" },
    { "共211手 白中盘胜", "W+R" },
    { "白三执黑胜十二目半", "B+12.5" },
    { "黑超时负", "W+T" },
    { "白方认输", "B+R" },
    { "白认输，黑胜", "B+R" },
    { "黑负2目", "W+2" },
    { "和棋", "0" },
    { "白中押し", "W+R" },
    { "先番５目半勝ち", "B+5.5" },
    { "黒時間切れ勝ち", "B+T" },
    { "白反則負け", "B+F" },
    { "ジゴ", "0" },
    { "294수 흑0.5집승", "B+0.5" },
    { "백 반집승", "W+0.5" },
    { "흑 시간승", "B+T" },
    { "백 반칙승", "W+F" },
    { "무승부", "0" },
    { "White wins by resignation", "W+R" },
    { "Black resigns", "W+R" },
    { "Black lost on time", "W+T" },
    { "Won by White by 3 and a half points", "W+3.5" },
    { "Void", NULL },
    { "Both lost", NULL },
    { "三劫无胜负", NULL },
    { "Left unfinished after Black 120", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *property = g_strdup_printf ("RE[%s]", cases[i][0]);
      g_autoptr (QpRecord) record = import_root (property);
      g_autofree char *saved = qp_test_sgf (record);

      g_test_message ("%s", property);
      assert_text (get_result (record), cases[i][1]);
      assert_contains (saved, property);
    }
}

static void
test_implied_handicap (void)
{
  static const char *const cases[][2] = {
    { "HA[2];W[aa]", "O....../......./....X../......./..X..../......./......." },
    { "HA[3]", "......./......./..X.X../......./..X..../......./......." },
    { "HA[3];C[a note];W[cc]", "......./......./..O.X../......./..X.X../......./......." },
    { "HA[2];AB[aa][gg];W[dd]", "X....../......./......./...O.../......./......./......X" },
    { "HA[2];B[aa];B[gg];W[dd]", "X....../......./......./...O.../......./......./......X" },
    { "HA[1];W[dd]", "......./......./......./...O.../......./......./......." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *properties = g_strconcat ("SZ[7]", cases[i][0], NULL);
      g_autoptr (QpRecord) record = import_root (properties);
      g_autofree char *saved = qp_test_sgf (record);
      g_autoptr (QpRecord) again = qp_test_import (saved);

      assert_text (qp_test_position (record), cases[i][1]);
      assert_text (qp_test_sgf (again), saved);
    }
}

static void
test_sina (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(\nTE[Spring Cup]\nRD[2012-03-04]\nKO[6.5]\nRE[]\nGK[1]\n\n;B[pd];W[dp])");

  assert_text (get_option (record, "komi"), "6.5");
  assert_text (qp_test_moves (record), "Q16 D4");
  g_assert_cmpstr (qp_props_get (qp_record_get_root (record), "EV"), ==, "Spring Cup");
  g_assert_cmpstr (qp_props_get (qp_record_get_root (record), "DT"), ==, "2012-03-04");
}

static void
test_gib (void)
{
  static const char *const cases[][3] = {
    { "\\[GAMEINFOMAIN=GRLT:1,ZIPSU:25,GONGJE:65\\]", "6.5", "W+2.5" },
    { "\\[GAMEINFOMAIN=GRLT:0,ZIPSU:0\\]\n\\[GAMERESULT=black 4 points win\\]", "0", "B+4" },
    { "\\[GAMECONDITION=Even : Black 6.5 Dum\\]\n\\[GAMERESULT=white 24.5 win\\]", "6.5",
      "W+24.5" },
    { "\\[GAMECONDITION=分先：黑贴6目半\\]\n\\[GAMERESULT=白7目半胜\\]", "6.5", "W+7.5" },
    { "\\[GAMECONDITION=호선 : 흑 공제 6집반\\]\n\\[GAMERESULT=흑 불계승\\]", "6.5", "B+R" },
    { "\\[GAMECONDITION=3 Handicap : White Dum(5)\\]", "-5", NULL },
    { "\\[GAMECONDITION=让5子 让子棋\\]\n\\[GAMEINFOMAIN=GRLT:255\\]", "0", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
        "\\HS\n%s\n\\HE\n\\GS\nINI 0 1 0 &4\nSTO 0 2 1 15 3\nSKI 0 3\nSTO 0 4 1 3 15\n\\GE\n",
        cases[i][0]);
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
      g_autoptr (QpRecord) record = qp_import_bytes (qp_registry_get_default (), bytes,
                                                     &(QpImportHints){ .encoding = "UTF-8" }, NULL);

      assert_text (qp_test_moves (record), "Q16 pass D4");
      assert_text (get_option (record, "komi"), cases[i][1]);
      assert_text (get_result (record), cases[i][2]);
    }
}

static void
test_ngf (void)
{
  static const char *const cases[][4] = {
    { "6", "White wins by 3.5!", "6.5", "W+3.5" },
    { "6.5", "White wins by 7win >> White(52):Black(45)", "6.5", "W+7" },
    { "6집반", "231수 흑 2집반승", "6.5", "B+2.5" },
    { "0", "Black loses on time", "0", "W+T" },
    { "7", "Draw", "7.5", "0" },
    { "7", "Adjourned", "7.5", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
        "Rated game\n9\nwren 2D\nfinch 2D\nsite\n0\n0\n%s\n20200102 [03:04]\n5\n%s\n2\nPMABBDDDD\nPMACWHHHH\n",
        cases[i][0], cases[i][1]);
      g_autoptr (QpRecord) record = qp_test_import (text);

      assert_text (qp_test_moves (record), "C7 G3");
      assert_text (get_option (record, "komi"), cases[i][2]);
      assert_text (get_result (record), cases[i][3]);
    }
}

static void
test_ugf (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("[Header]\nSize=9\nRule=AGA\nHdcp=2,0.50\nWinner=W,2.50\nCoordinateType=IGS\n"
                    "[Data]\nCC,B1,0,0\nGG,B1,0,0\nEB,W1,1,0\nYA,B1,2,0\n");

  assert_text (qp_test_moves (record), "E2 pass");
  assert_text (get_option (record, "rules"), "aga");
  assert_text (get_option (record, "handicap"), "2");
  assert_text (get_result (record), "W+2.5");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go/sgf/rules-by-any-name", test_rules);
  g_test_add_func ("/go/sgf/komi-as-servers-write-it", test_komi);
  g_test_add_func ("/go/sgf/results-in-words", test_results);
  g_test_add_func ("/go/sgf/implied-handicap", test_implied_handicap);
  g_test_add_func ("/go/sgf/sina", test_sina);
  g_test_add_func ("/go/gib/numbers-or-else-words", test_gib);
  g_test_add_func ("/go/ngf/komi-and-result", test_ngf);
  g_test_add_func ("/go/ugf/terms-and-moves", test_ugf);
  return qp_test_run ();
}
