/* Runs the real qipan-cli, in the C locale, where UTF-8 must still work. */
#include "qp-problem.h"
#include "qp-test.h"

#include <json-glib/json-glib.h>

/* Returns standard output, and gives standard error in *@problems. */
static char *
spawn (int status, const char *arguments, char **problems)
{
  g_autofree char *folder = qp_test_path ("");
  g_autofree char *program = g_shell_quote (g_getenv ("QP_TEST_CLI"));
  g_autofree char *line = g_strconcat (program, " ", arguments, NULL);
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LC_ALL", "C", TRUE);
  g_auto (GStrv) argv = NULL;
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  g_autoptr (GError) error = NULL;
  int wait_status;

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  g_assert_true (g_spawn_sync (folder, argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
                               &wait_status, NULL));
  g_spawn_check_wait_status (wait_status, &error);
  if ((error != NULL ? error->code : 0) != status
      || (error != NULL && error->domain != G_SPAWN_EXIT_ERROR))
    g_error ("%s: %s%s", arguments, out, err);

  *problems = g_steal_pointer (&err);
  return g_steal_pointer (&out);
}

/* Returns standard output if @status is 0, and otherwise standard error. */
static char *
run (int status, const char *arguments)
{
  g_autofree char *err = NULL;
  g_autofree char *out = spawn (status, arguments, &err);

  if (status != 0)
    g_assert_cmpstr (out, ==, "");
  return status == 0 ? g_steal_pointer (&out) : g_steal_pointer (&err);
}

/* @expected holds some of the keys that the output must have, in JSON with ' for ". */
static void
assert_json (const char *arguments, const char *expected)
{
  g_autofree char *output = run (0, arguments);
  g_autofree char *wanted_text = g_strdelimit (g_strdup (expected), "'", '"');
  g_autoptr (JsonNode) got = json_from_string (output, NULL);
  g_autoptr (JsonNode) wanted = json_from_string (wanted_text, NULL);
  g_autoptr (GList) keys = json_object_get_members (json_node_get_object (wanted));

  for (GList *key = keys; key != NULL; key = key->next)
    {
      JsonNode *value = json_object_get_member (json_node_get_object (got), key->data);

      if (value == NULL
          || !json_node_equal (value,
                               json_object_get_member (json_node_get_object (wanted), key->data)))
        g_error ("%s: wrong %s in %s", arguments, (char *) key->data, output);
    }
}

static void
write_file (const char *name, const char *text)
{
  g_autofree char *path = qp_test_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
test_games (void)
{
  assert_text (
    run (0, "games"),
    "go\tGo\tGM[1]\ngomoku\tGomoku\tGM[4]\nreversi\tReversi\tGM[2]\nxiangqi\tXiangqi\tGM[7]\n");
}

static void
test_info (void)
{
  assert_json (
    "info --game go --size 2x3 --komi -3 --rules japanese --moves 'a1 B1 pass A2'",
    "{'game':'go','width':2,'height':3,'rules':'japanese','komi':-3.0,'games':1,'result':null,'moves':['A1','B1','pass','A2'],"
    "'position':'../O./.O','to_move':'black','captures':{'black':0,'white':1},'legal':['A3','B3','B2','pass'],'forbidden':[],'outcome':null,'warnings':[]}");
  assert_json (
    "info --game xiangqi --fen '3k5/9/9/9/9/1R7/9/9/9/4K4 w' --moves 车八平六",
    "{'moves':['b4d4'],'result':'1-0','legal':[],'outcome':{'winner':'red','reason':'checkmate'}}");
  assert_json ("info --game gomoku --rules renju --moves 'f8 a1 g8 a3 h7 a5 h6 a7'",
               "{'forbidden':['h8']}");
}

static void
test_files (void)
{
  write_file ("两局.sgf", "(;SZ[5]PB[\"柯\\\\洁\"\x1f]RE[B+Resign];B[aa];W[bb])(;SZ[15];B[hh])");
  assert_json (
    "info 两局.sgf --move 1",
    "{'games':2,'moves':['A5'],'result':'B+R','players':{'black':'\\'柯\\\\洁\\'\\u001f','white':null}}");
  assert_json ("info 两局.sgf --index 2 --game gomoku --moves a1",
               "{'game':'gomoku','moves':['h8','a1']}");

  assert_text (run (0, "convert 两局.sgf -o all.sgf"), "");
  assert_text (run (0, "convert 两局.sgf --index 2 -o one.SGF"), "");
  assert_json ("info all.sgf", "{'games':2,'moves':['A5','B4']}");
  assert_json ("info one.SGF", "{'games':1,'moves':['h8']}");
}

static void
test_convert_many (void)
{
  g_autofree char *problems = NULL;
  g_autofree char *input = qp_test_path ("a.sgf");

  write_file ("a.sgf", "(;GM[7];W[b2e2])");
  write_file ("a.txt", "1. 炮二平五 马8进7");
  write_file ("bad.xqf", "nonsense");
  write_file ("b.txt", "h8i9");
  problems = run (1, "convert a.txt bad.xqf a.sgf b.txt -d . --to sgf");
  assert_contains (problems, "“bad.xqf”: It does not start as an XQF");
  assert_contains (problems, "converted 3 of 4 files");

  /* No input is overwritten, and no output either. */
  assert_text (qp_test_read (input), "(;GM[7];W[b2e2])");
  assert_json ("info a-2.sgf", "{'moves':['h2e2','h9g7']}");
  assert_json ("info a-3.sgf", "{'moves':['b2e2']}");
  assert_json ("info b.sgf", "{'moves':['h8','i9']}");

  assert_text (run (0, "convert a.sgf a-2.sgf -d new/folder --to .XQF"), "");
  assert_json ("info new/folder/a-2.xqf", "{'moves':['h2e2','h9g7']}");
  assert_text (run (0, "convert a-2.sgf --move 1 -o one.fen"), "");
  assert_json ("info one.fen", "{'to_move':'black','moves':[]}");
}

static void
test_render (void)
{
  g_autofree char *path = qp_test_path ("page.svg");
  g_autofree char *svg = NULL;

  assert_text (
    run (
      0,
      "render --game xiangqi --moves h2e2 --numbers --author 作者 --width 500 --theme paper --style pieces=pictures -o page.svg"),
    "");
  svg = qp_test_read (path);
  assert_contains (svg, "width=\"500px\"");
}

static void
test_searches (void)
{
  assert_text (run (0, "perft --game xiangqi --depth 3"), "79666\n");
  assert_text (run (0, "perft --game go --depth 0"), "1\n");
  assert_json (
    "best --game gomoku --moves 'a1 a9 b1 c9 c1 e9 d1 g9' --level 4 --time 5000 --threads 2 --seed 0",
    "{'move':'e1','pv':['e1'],'mate':1,'winrate':1.0}");
  write_file (
    "end.sgf",
    "(;SZ[5]RU[Chinese]KM[0.5]RE[W+99]AB[ba:be][da:de][ac][cb][cd][eb][ed]AW[aa];B[];W[]TW[aa:ee])");
  assert_json ("score end.sgf", "{'result':'B+24.5','dead':['A5']}");
}

static void
test_statuses (void)
{
  static const struct
  {
    int status;
    const char *arguments;
    const char *message;
  } cases[] = {
    { 0, "--help", "perft" },
    { 0, "--version", "qipan-cli " },
    { 0, "best --help", "--level" },
    { 0, "render --version", "qipan-cli " },
    { 1, "info missing.sgf", "“missing.sgf”: there is no such file" },
    { 1, "info .", "it is a folder" },
    { 1, "info --game chess", "Installed games: go, gomoku" },
    { 1, "info --game go --size 26", "from 2 to 25" },
    { 1, "info --game xiangqi --komi 6", "no option “komi”" },
    { 1, "info --game xiangqi --moves 'h2e2 h9f8'", "Move 2 (h9f8): The horse’s leg is blocked" },
    { 1, "info game.sgf --move 5", "from 0 to 1" },
    { 1, "info game.sgf --index 2", "the file has 1" },
    { 1, "info game.sgf --encoding klingon", "no encoding" },
    { 1, "best --game go --level 11", "from 1 to 10" },
    { 1, "best --game xiangqi --fen '3k5/9/3R5/9/9/9/9/9/9/4K4 b'", "game is over" },
    { 1, "perft --game go --depth deep", "--depth" },
    { 1, "render game.sgf -o page.bmp", ".png, .svg or .pdf" },
    { 1, "render game.sgf -o page.png --width 99999", "--width" },
    { 1, "convert game.sgf -o nowhere/game.sgf", "no such file or folder" },
    { 1, "score --game gomoku", "not a game that is counted" },
    { 1, "convert game.sgf -o game.gib", "end the name with .sgf" },
    { 1, "convert game.sgf -d out --to doc", "written as “doc”" },
    { 1, "render game.sgf -o page.png --from 3", "--from" },
    { 2, "render game.sgf -o page.png --book", "--book writes a .pdf" },
    { 2, "convert game.sgf game.sgf -o two.sgf", "-d DIR" },
    { 2, "convert game.sgf -d out", "--to EXT" },
    { 2, "", "No command" },
    { 2, "dance", "no command" },
    { 2, "info", "Name a position" },
    { 2, "info --game go --colour red", "--colour" },
    { 2, "info game.sgf extra", "extra" },
    { 2, "info game.sgf --size 9", "cannot go with a FILE" },
    { 2, "convert game.sgf", "-o OUT" },
    { 2, "perft game.sgf", "--depth" },
  };

  write_file ("game.sgf", "(;B[aa])");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *output = run (cases[i].status, cases[i].arguments);

      assert_contains (output, cases[i].message);
    }
}

static void
assert_refused_with (const char *arguments, const char *name, const char *part)
{
  g_autofree char *path = qp_test_path (name);
  g_autofree char *before = qp_test_read (path);
  g_autofree char *message = run (1, arguments);

  assert_contains (message, part);
  assert_text (qp_test_read (path), before);
}

static void
test_force (void)
{
  g_autofree char *path = qp_test_path ("mail.sgf");
  g_autofree char *text = NULL;

  write_file ("c.sgf", "(;B[aa])(;B[bb])(;B[cc])");
  write_file ("g.pgn", "(;GM[7];W[h2e2]TR[aa])");
  write_file ("cut.sgf", "(;B[aa] ?? )");
  write_file ("mail.sgf", "Dear Li,\n(;B[aa])");
  assert_refused_with ("convert c.sgf --index 2 -o c.sgf", "c.sgf", "--force");
  assert_refused_with ("convert --game go -o ./c.sgf", "c.sgf", "--force");
  assert_refused_with ("convert g.pgn -o g.pgn", "g.pgn", "markup. To replace it, add --force");
  assert_refused_with ("convert cut.sgf -o cut.sgf", "cut.sgf", "--force");

  /* Nothing is lost by these. */
  assert_text (run (0, "convert c.sgf -o c.sgf"), "");
  assert_text (run (0, "convert --game go -o g.pgn --to sgf"), "");
  assert_text (run (0, "convert mail.sgf --moves C3 -o mail.sgf"), "");
  assert_contains (text = qp_test_read (path), "Dear Li,");

  assert_text (run (0, "convert c.sgf --index 2 -o c.sgf --force"), "");
  assert_json ("info c.sgf", "{'games':1,'moves':['B18']}");
}

static void
test_names (void)
{
  g_autofree char *pdf = NULL;

  write_file ("a.sgf", "Title\n(;QV[1]QF[file:///private/a.sgf];B[aa])");
  assert_text (run (0, "convert a.sgf -o -"), "(;FF[4]CA[UTF-8]GM[1]\n;B[aa])\n");
  assert_text (run (0, "convert --game gomoku --moves h8 --to txt -o -"), "h8\n");
  assert_contains (pdf = run (0, "render a.sgf --book -o -"), "%PDF");
#ifdef G_OS_UNIX
  assert_text (run (0, "convert a.sgf -o round1:a.sgf"), "");
  assert_json ("info round1:a.sgf", "{'moves':['A19']}");
#endif
}

#define MATCH "match --engine 1 --engine 1 --nodes 1 --games 2 --game gomoku --size 5 -o "

static void
test_match_adds (void)
{
  g_autofree char *printed = run (0, MATCH "-");
  g_autoptr (QpRecord) record = qp_test_import (printed);

  g_assert_true (qp_record_get_n_games (record) == 2 && strstr (printed, "elo:") == NULL);
  write_file ("old.sgf", "(;B[aa])(;B[bb])");
  g_free (run (0, MATCH "old.sgf"));
  assert_json ("info old.sgf", "{'games':4,'moves':['A19'],'warnings':[]}");

  g_free (run (0, MATCH "one.psq"));
  assert_json ("info one-2.psq", "{'games':1}");
  assert_refused_with (MATCH "one.psq", "one.psq", "no room for more games");
  write_file ("cut.sgf", "(;B[aa];W[");
  assert_refused_with (MATCH "cut.sgf", "cut.sgf", "cut off");
  write_file ("latin.sgf", "(;CA[ISO-8859-1]PB[Jos\xe9])");
  assert_refused_with (MATCH "latin.sgf", "latin.sgf", "not in UTF-8");
}

static void
test_mirror (void)
{
  write_file ("two.pgn",
              "[Game \"Chinese Chess\"]\n1. h2e2 h9g7 *\n\n[Game \"Chinese Chess\"]\n1. c3c4 *\n");
  g_free (run (0, "convert two.pgn --mirror -o mirrored.sgf"));
  assert_json ("info mirrored.sgf", "{'games': 2, 'moves': ['b2e2', 'b9c7']}");
  assert_json ("info mirrored.sgf --index 2", "{'moves': ['g3g4']}");
  assert_text (run (1, "convert two.pgn --index 1 --turn 180 -o no.sgf"),
               "qipan-cli: Xiangqi on a 9×10 board cannot be turned that way\n");

  g_free (run (0, "convert --game go --size 9 --moves A8 --mirror --turn 90 -o turned.sgf"));
  assert_json ("info turned.sgf", "{'moves': ['H1']}");
}

static void
test_merge (void)
{
  write_file ("a.sgf", "(;GM[4]RU[renju];B[hh];W[hg];B[ig])(;GM[4]SZ[20];B[aa])(;GM[4];B[hh])");
  write_file ("b.txt", "h8 i8 j8 a1");
  assert_json ("merge a.sgf b.txt --depth 3 -o tree.lib",
               "{'games': 3, 'passed_over': 1, 'moves': 4}");
  assert_json ("info tree.lib", "{'moves': ['h8', 'h9', 'i9']}");
  g_free (run (1, "merge tree.lib b.txt -o tree.lib"));
}

static void
test_crop (void)
{
  write_file ("problem.sgf", "(;AB[bs][br]AW[cs][cr])");
  g_free (run (0, "render problem.sgf --crop auto --caption 黑先 -o auto.png"));
  g_free (run (0, "render problem.sgf --crop a1:J9 -o given.svg"));
  assert_text (
    run (1, "render problem.sgf --crop A1:Z9 -o no.png"),
    "qipan-cli: The crop must be auto, none, or two corners within A1:T19, not “A1:Z9”\n");
}

static void
test_puzzles (void)
{
  g_autofree char *all = run (0, "puzzles gomoku");
  g_auto (GStrv) lines = g_strsplit (all, "\n", -1);
  g_autoptr (JsonNode) first = json_from_string (lines[0], NULL);
  JsonObject *puzzle = json_node_get_object (first);
  const char *theme = json_object_get_string_member (puzzle, "theme");
  int rating = (int) json_object_get_int_member (puzzle, "rating");
  g_autofree char *command =
    g_strdup_printf ("puzzles gomoku --theme %s --max-rating %d -o few.sgf", theme, rating);
  g_autofree char *few = run (0, command);
  g_autofree char *path = qp_test_path ("few.sgf");
  g_autofree char *text = qp_test_read (path);
  g_autofree char *proof = run (0, "prove few.sgf --index 1");
  g_autofree char *refusal = run (1, "puzzles gomoku --theme none");
  g_autoptr (QpRecord) record = qp_test_open (path);

  g_assert_cmpint (rating, >, 0);
  g_assert_true (g_str_has_prefix (few, lines[0]));
  g_assert_cmpuint (strlen (few), <, strlen (all));
  assert_text (qp_problem_get_id (qp_record_get_step (record, 0)->node),
               json_object_get_string_member (puzzle, "id"));
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (puzzle, "solution")), ==,
                    qp_record_get_length (record) - 1);
  assert_contains (qp_props_get (qp_record_get_root (record), "C"),
                   json_object_get_string_member (puzzle, "task_name"));
  assert_contains (text, "TE[1]C[RIGHT");
  assert_contains (proof, "faults: 0");
  assert_contains (refusal, theme);

  assert_text (run (1, "puzzles reversi"), "qipan-cli: Reversi has no puzzles\n");
  g_free (run (1, "puzzles gomoku --min-rating 9000 -o few.sgf"));
  g_free (run (2, "puzzles"));
}

static void
assert_fault (const char *text, const char *fault)
{
  g_autofree char *problems = NULL;
  g_autofree char *faults = NULL;

  write_file ("p.sgf", text);
  faults = spawn (fault != NULL, "prove p.sgf", &problems);
  assert_contains (faults, fault ?: "faults: 0");
}

/* Black has an open three on h8 to j8, and so has White, on c13 to e13. */
#define THREES "(;GM[4]AB[hh][ih][jh]AW[cc][dc][ec]"
#define WIN ";B[kh];W[lh];B[gh]"

static void
test_prove_puzzles (void)
{
  static const char *const cases[][2] = {
    { THREES "QP[vcf](" WIN ")(;B[aa]WV[]))", NULL },
    { THREES "QP[vcf];B[kh])", "k8: The line ends before its point is made" },
    { THREES "QP[vcf];B[aa])", "a15: This line is marked as right, but" },
    { THREES "QP[vcf](" WIN ")(;B[gh]WV[]))", "g8: This move is marked as wrong, but it works" },
    { THREES "QP[vcf](" WIN ")(;B[kh]))", "Two lines go on with the same move, [kh]" },
    { THREES "QP[vcf]" WIN ")" THREES "QP[vcf]" WIN ")", "has the same id as p.sgf: puzzle 1" },
    { THREES "QP[vcf];B[hh])", "[hh]" },
    { THREES "QP[vcf]TR[zz]" WIN ")", "TR[] marks a point that is not on the board" },
    { THREES "QP[vcf]QTH[luck]" WIN ")", "no theme “luck”" },
    { THREES "QP[luck]" WIN ")", "no task “luck”" },
    { THREES "QP[vcf])", "It has no answer" },
    { THREES WIN ")", "It has no task" },
    { "(;GM[4]AB[hh]AW[cc][dc][ec][fc]QP[vcf];B[bc])", "cannot be proved from the start" },
    { "(;GM[4]AB[hh][ih][jh][kh]AW[cc]QP[vcf];B[lh])", "Every move works" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fault (cases[i][0], cases[i][1]);
}

#define TITLE "(;GM[4]GN[Fours]QID[fours]C[Read.])"

static void
test_prove_lessons (void)
{
  static const char *const cases[][2] = {
    { TITLE THREES "QP[vcf]C[Win.](;B[kh]TE[1]C[Yes.])(;B[aa]WV[];W[fc]C[Slow.]))", NULL },
    { TITLE THREES "C[Win.](;B[kh]TE[1]C[Yes.])(;B[aa]WV[]))",
      "p.sgf: “Fours”, step 2: a15: This wrong line has no comment" },
    { TITLE THREES "C[Win.](;B[kh]TE[1]C[Yes.])(;B[gh]C[Yes.])(;B[aa]WV[]C[No.]))",
      "g8: This line has neither" },
    { TITLE THREES "C[Win.];B[kh]TE[1])", "k8: This right line ends with no comment" },
    { TITLE THREES ";B[kh]TE[1]C[Yes.])", "The step has no comment" },
    { TITLE THREES "QP[vcf]C[Win.];B[aa]TE[1]C[Yes.])", "the goal cannot be proved" },
    { "(;GM[4]GN[Fours\nzh_CN: 冲四]QID[fours]C[Read.])", "C[] has no text in zh_CN" },
  };
  g_autofree char *problem = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fault (cases[i][0], cases[i][1]);

  g_free (spawn (1, "prove p.sgf --index 2", &problem));
  assert_contains (problem, "no puzzle or lesson 2");
  assert_text (run (1, "prove none.sgf"), "qipan-cli: none.sgf: there is no such file or folder\n");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/cli/games", test_games);
  g_test_add_func ("/cli/info", test_info);
  g_test_add_func ("/cli/files-and-collections", test_files);
  g_test_add_func ("/cli/convert-many", test_convert_many);
  g_test_add_func ("/cli/render", test_render);
  g_test_add_func ("/cli/perft-best-and-score", test_searches);
  g_test_add_func ("/cli/exit-statuses-and-messages", test_statuses);
  g_test_add_func ("/cli/less-replaces-more-only-by-force", test_force);
  g_test_add_func ("/cli/standard-output-and-names-with-colons", test_names);
  g_test_add_func ("/cli/a-match-adds-to-its-collection", test_match_adds);
  g_test_add_func ("/cli/convert-mirrors-and-turns", test_mirror);
  g_test_add_func ("/cli/merge", test_merge);
  g_test_add_func ("/cli/render-crops", test_crop);
  g_test_add_func ("/cli/puzzles-are-listed-and-written", test_puzzles);
  g_test_add_func ("/cli/prove-finds-a-puzzles-faults", test_prove_puzzles);
  g_test_add_func ("/cli/prove-finds-a-lessons-faults", test_prove_lessons);
  return qp_test_run ();
}
