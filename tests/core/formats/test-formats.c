/* Every format, by small files whose right reading was worked out from the format's description. */
#include "qp-convert.h"
#include "qp-formats.h"
#include "qp-reader-private.h"
#include "qp-test.h"

typedef struct
{
  const char *input; /* a file of tests/samples, or the text itself */
  const char *game;
  const char *root;    /* properties that it must have, with spaces between */
  const char *tree;    /* all that follows the root */
  const char *warning; /* part of the first, if there is to be one */
  gsize size;          /* of a binary input */
} Case;

#define BINARY(bytes) bytes, .size = sizeof (bytes) - 1
#define LIB "\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
#define THREE_SOLDIERS "[FEN \"3k5/9/4P4/4P4/4P4/9/9/9/9/5K3 w\"]\n"
#define TWO_FILES "[FEN \"3k5/9/2P3P2/2P3P2/9/9/9/9/9/5K3 w\"]\n"

static const Case samples[] = {
  { "game.gib", "go",
    "PB[石佛] BR[3段] PW[White] WR[5D] KM[0.5] RE[W+3.5] DT[2016-03-06] HA[3] AB[dd][pd][dp]",
    ";W[qq];B[];W[ab]" },
  { "game.ngf", "go", "SZ[13] PW[White_One] PB[Black] BR[1K] KM[6.5] RE[B+T] DT[2020-01-02]",
    ";B[cd];W[];B[am]" },
  { "game.ugi", "go", "SZ[9] HA[2] KM[-0.5] RE[W+R] RU[Chinese] AB[cg][gc]",
    ";W[ah](;B[])(;B[ee]C[Better](;W[ia])(;W[ai]))" },
  { "game.pgn", "xiangqi", "PW[許] DT[2020-01-02] QT[ECCO:C00] RE[W+] C[開局]",
    ";W[h2e2](;B[h9g7];W[h0g2]C[正着];B[i9h9])(;B[h7e7]C[順炮](;W[h0g2])(;W[i0i1]))(;B[b9c7])" },
  { "game.wxf", "xiangqi", "PW[One] PB[Two] RE[B+]",
    ";W[h2e2];B[h9g7];W[b2d2];B[i9i8];W[d2d3];B[i8d8];W[e2d2];B[g6g5];W[d3d4]" },
  { "page.html", "xiangqi", "PW[A_&_B] RE[0]",
    ";W[h2e2](;B[h9g7];W[h0g2])(;B[h7e7]C[onetwo](;W[h0g2])(;W[i0i1]))" },
  { "game.psq", "gomoku", "SZ[20] RU[standard]", ";B[jj];W[ki];B[at]" },
  { "game.sav", "gomoku", "SZ[15]", ";B[hh];W[oa]" },
  { "games.rif", "gomoku", "PB[A_Ö_&_B] RU[standard] RE[0] GC[short]", ";B[hh];W[hg];B[ao]" },
};

static const Case texts[] = {
  { "棋谱：1.炮二平五马８进７2.马二进三", "xiangqi", "", ";W[h2e2];B[h9g7];W[h0g2]" },
  { "红方：胡\n1、炮二平五，马8进7；\n2、马二进三 如改走炮8平9，则不同", "xiangqi", "PW[胡]",
    ";W[h2e2];B[h9g7];W[h0g2]C[如改走炮8平9，则不同]" },
  { "第1回合 红：炮二平五 黑：马8进7\n第2回合 红：马二进三", "xiangqi", "",
    ";W[h2e2];B[h9g7];W[h0g2]" },
  { "(1) 炮二平五 马8进7 2) 马二进三", "xiangqi", "", ";W[h2e2];B[h9g7];W[h0g2]" },
  { "马8进7 炮二平五", "xiangqi", "", ";B[h9g7];W[h2e2]" },
  { "1. ... H9-G7 2. H2-E2", "xiangqi", "", ";B[h9g7];W[h2e2]" },
  { "1. Che2 Hg7 2. Cxe6 Hxe6 3. c4", "xiangqi", "", ";W[h2e2];B[h9g7];W[e2e6];B[g7e6];W[c3c4]" },
  { "1. Che3 Hg8 2. Pc5 Rh10", "xiangqi", "", ";W[h2e2];B[h9g7];W[c3c4];B[i9h9]" },
  { "1. CHE2 HG7 2. C4 RH9", "xiangqi", "", ";W[h2e2];B[h9g7];W[c3c4];B[i9h9]" },
  { THREE_SOLDIERS "中兵平四 将4进1 后兵平六", "xiangqi", "", ";W[e6f6];B[d9d8];W[e5d5]" },
  { TWO_FILES "三兵平八", "xiangqi", "", ";W[c7b7]" },
  { TWO_FILES "后三平二", "xiangqi", "", ";W[g6h6]" },
  { "[FEN \"3k5/9/9/9/9/9/4R4/9/4R4/5K3 w\"]\n车五进三", "xiangqi", "", ";W[e3e6]" },
  { "position fen 3k5/9/9/9/9/1R7/9/9/9/4K4 w - - 0 1 moves b4d4", "xiangqi", "", ";W[b4d4]" },
  { "h8i9J10", "gomoku", "SZ[15]", ";B[hh];W[ig];B[jf]" },
  { "Problem 3\n1. h8, 2. p16", "gomoku", "SZ[20] C[Problem_3]", ";B[hm];W[pe]" },
  { "(;GM[5];B[hh])", "gomoku", "GM[4]", ";B[hh]" },
  { "(;GM[1]SZ[15];B[hh];W[hi])", "gomoku", "GM[4]", ";B[hh];W[hi]", "may be Go" },
  { "(;GM[1]SZ[15];B[dd];W[ll];B[dl])", "go", "GM[1]", ";B[dd];W[ll];B[dl]", "may be Gomoku" },
  { "(;GM[1]SZ[15]AP[Qipan:0.1.0];B[hh])", "go", "GM[1]", ";B[hh]" },
  { BINARY ("\x03\x70\xf0\x0e"), .game = "gomoku", "", ";B[hh];W[];B[oa]", "passing" },
  { BINARY (LIB "\x00\x00\x78\x08\xbb\xa8\xd4\xc2\x08\xca\xa4\0\x68\xc1\0\1A\0\x01\x40"),
    .game = "gomoku", "RU[renju]", ";B[hh]C[花月胜]LB[hg:A](;W[hg])(;W[aa])",
    "The encoding is in doubt" },

  /* Damage. */
  { "1. 炮二平五 马8进7\n2. 马二进四 车9平8", "xiangqi", "", ";W[h2e2];B[h9g7]C[马二进四 车9平8]",
    "Line 2: move 3: Red cannot play “马二进四”" },
  { "1. 炮二平五 马8进7\n2. 马二进三\n3. 车一平二", "xiangqi", "",
    ";W[h2e2];B[h9g7];W[h0g2]C[车一平二]", "Line 3: move 4: a move is missing" },
  { "1. C2.5 H8+7 2. H2+3 R9.8\n3. R1.2\n4. P7+1", "xiangqi", "",
    ";W[h2e2];B[h9g7];W[h0g2];B[i9h9];W[i0h0]C[P7+1]", "Line 3: move 6: a move is missing" },
  { "[Result \"*\"]\n1. h2e2", "xiangqi", "", ";W[h2e2]", "may be cut off" },
  { "START{\n1. C2.5", "xiangqi", "", ";W[h2e2]", "may be cut off" },
  { "1. h2e2 (1. h2h8 a9a8) h9g7", "xiangqi", "", ";W[h2e2]C[h2h8 a9a8];B[h9g7]",
    "Red cannot play “h2h8”" },
  { "[FEN \"9/9/9/9/9/9/9/9/9/R8 w\"]\n车九进一", "xiangqi", "", ";W[a0a1]",
    "there is no red general" },
  { "[DhtmlXQ][DhtmlXQ_movelist]774770", "xiangqi", "", ";W[h2e2]", "cut off" },
  { "\\HS\n\\[A=1\\]\n\\HE\n\\GS\nSTO 0 2 1 0 0\nSTO 0 3 2", "go", "", ";B[aa]",
    "Line 6: skipped a move" },
  { "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,1", "gomoku", "", ";B[hh]", "Line 3: the file is cut off" },
  { "15\n15\n3\n7 7\n7 1", "gomoku", "", ";B[hh]", "1 of the file’s 3" },
  { "15\n15\n3\n7 7\n", "gomoku", "", ";B[hh]", "1 of the file’s 3" },
  { "Piskvorky 15x15, 0:0, 0\n8,8,0\n16,1,0\n", "gomoku", "", ";B[hh]", "Line 3: skipped a move" },
  { "(;SZ[9]AB[zz][aa];W[bb])", "go", "", ";W[bb]", "AB: “zz”" },
  { BINARY (LIB "\x78\x80\x68\x00"), .game = "gomoku", "", ";B[hh];W[hg]",
    "After move 2: the file is cut off" },
};

static QpRecord *
import (const char *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  QpRecord *record = qp_import_bytes (qp_registry_get_default (), bytes, NULL, &error);

  g_assert_no_error (error);
  return record;
}

/* In `root`, an underscore stands for a space. */
static void
check (QpRecord *record, const Case *wanted)
{
  g_autofree char *sgf = qp_test_sgf (record);
  g_autoptr (GString) flat = g_string_new (sgf);
  g_autofree char *ending = g_strconcat ("]", wanted->tree, ")", NULL);
  g_auto (GStrv) properties = g_strsplit (wanted->root, " ", -1);
  const GPtrArray *warnings = qp_record_get_warnings (record);

  g_string_replace (flat, "\n", "", 0);
  g_assert_cmpstr (qp_record_get_game (record)->identity->id, ==, wanted->game);
  assert_contains (flat->str, ending);
  for (char **property = properties; *property != NULL; property++)
    assert_contains (flat->str, g_strdelimit (*property, "_", ' '));

  if (wanted->warning != NULL)
    assert_contains (warnings->len > 0 ? g_ptr_array_index (warnings, 0) : "", wanted->warning);
  else
    g_assert_cmpstr (warnings->len > 0 ? g_ptr_array_index (warnings, 0) : NULL, ==, NULL);
  qp_record_free (record);
}

static char *
read_sample (const char *name)
{
  g_autofree char *path = g_build_filename (g_getenv ("QP_TEST_SAMPLES"), name, NULL);

  return qp_test_read (path);
}

static void
test_texts (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    check (import (texts[i].input, texts[i].size > 0 ? texts[i].size : strlen (texts[i].input)),
           &texts[i]);
}

static void
test_samples_as_people_save_them (void)
{
  static const struct
  {
    const char *above;
    const char *line_break;
    const char *encoding;
  } ways[] = {
    { "", "\n", "UTF-8" },
    { "\ufeff", "\r\n", "UTF-8" },
    { "", "\r", "UTF-8" },
    { "\ufeff", "\r\n", "UTF-16LE" },
    { "", "\n", "UTF-16BE" },
    { "\n\n", " \n\n  ", "UTF-8" },
    { "全国个人赛男子组第1局 (2024)\n", "\n", "GB18030" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    for (guint w = 0; w < G_N_ELEMENTS (ways); w++)
      {
        g_autofree char *sample = read_sample (samples[i].input);
        g_autoptr (GString) text = g_string_new (sample);
        g_autofree char *bytes = NULL;
        gsize size;

        g_string_replace (text, "\n", ways[w].line_break, 0);
        bytes = g_convert (g_string_prepend (text, ways[w].above)->str, -1, ways[w].encoding,
                           "UTF-8", NULL, &size, NULL);
        check (import (bytes, size), &samples[i]);
      }
}

/* 許 ends in the byte of a backslash, just before the tag's closing quote. */
static void
test_big5 (void)
{
  g_autofree char *sample = read_sample ("game.pgn");
  g_autoptr (GString) text = g_string_new (sample);
  g_autofree char *bytes = NULL;
  g_autoptr (QpRecord) record = NULL;

  g_string_replace (text, "着", "著", 0);
  bytes = g_convert (text->str, -1, "BIG5", "UTF-8", NULL, NULL, NULL);
  record = import (bytes, strlen (bytes));
  g_assert_cmpstr (qp_record_get_player (record, QP_SIDE_FIRST), ==, "許");
  g_assert_cmpstr (qp_record_get_player (record, QP_SIDE_SECOND), ==, "A \"B\" C");
}

static GBytes *
convert (const char *sgf, const char *name, char **loss)
{
  g_autoptr (QpRecord) record = qp_test_import (sgf);

  return qp_convert (record, qp_formats_find_writer (qp_record_get_game (record), name, NULL), loss,
                     NULL);
}

#define LESSON_ROOT "GN[马后炮] PW[红] RE[B+] FEN[3k5/9/9/9/9/9/9/1c7/4R4/5K3_b_-_-_0_1] C[引言]"
#define LESSON_TREE "(;B[b2b9]C[好 [a\\] \\\\];W[e1e2])(;B[b2a2](;W[e1e5])(;W[e1e6]C[两行]))"
#define LESSON                                                                                     \
  "(;GM[7]GN[马后炮]PW[红]RE[B+]FEN[3k5/9/9/9/9/9/9/1c7/4R4/5K3 b - - 0 1]C[引言](;B[b2b9]C[好 [a\\] \\\\];W[e1e2])(;B[b2a2](;W[e1e5])(;W[e1e6]C[两\n行])))"

static void
test_writers (void)
{
  static const struct
  {
    const char *format;
    const char *sgf;
    Case back;
  } cases[] = {
    { "pgn", LESSON, { NULL, "xiangqi", LESSON_ROOT, LESSON_TREE } },
    { "iccs", LESSON, { NULL, "xiangqi", LESSON_ROOT, LESSON_TREE } },
    { "xqf", LESSON, { NULL, "xiangqi", LESSON_ROOT, LESSON_TREE } },
    { "ubb", LESSON, { NULL, "xiangqi", LESSON_ROOT, LESSON_TREE } },
    { "psq",
      "(;GM[4]SZ[20]RU[renju];B[aa];W[tt])",
      { NULL, "gomoku", "SZ[20] RU[renju]", ";B[aa];W[tt]" } },
    { "txt", "(;GM[4];B[hh];W[ao])", { NULL, "gomoku", "", ";B[hh];W[ao]" } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *loss = NULL;
      g_autoptr (GBytes) bytes = convert (cases[i].sgf, cases[i].format, &loss);

      g_assert_cmpstr (loss, ==, NULL);
      check (import (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)), &cases[i].back);
    }
}

static void
test_losses (void)
{
  static const char *const cases[][3] = {
    { "psq", "(;GM[4]PB[A];B[hh]C[x](;W[aa])(;W[bb]))",
      ": variations, comments, the players’ names" },
    { "psq", "(;GM[4];B[hh];W[];B[aa])", ": moves" },
    { "xqf", "(;GM[7]PW[一个很长很长的名字啊];W[h2e2]TR[aa]XY[1])(;GM[7])",
      ": 1 other game, markup, the players’ names, XY[]" },
    { "pgn", "(;GM[7];W[h2e2]C[a } 1. h9g7])", ": comments" },
    { "ubb", "(;GM[7];W[h2e2]C[[DhtmlXQ_movelist\\]0001])", ": comments" },
    { "fen", "(;GM[7];W[h2e2])", ": moves" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *loss = NULL;
      g_autoptr (GBytes) bytes = convert (cases[i][1], cases[i][0], &loss);

      g_assert_nonnull (bytes);
      g_assert_cmpstr (strrchr (loss, ':'), ==, cases[i][2]);
    }
}

/* Turns the plain file that Qipan writes into one of @version, as docs/files.md describes. */
static void
scramble_xqf (GByteArray *file, int version)
{
  static const guint8 keys[] = { 0x35, 0x11, 0x7b, 0x3f }, mask = 0xb6,
                      ors[] = { 1, 0x20, 4, 0x48 };
  guint8 piece_key = (guint8) ((54 * 0x11 * 0x11 + 221) * 0x11),
         from_key = (guint8) ((54 * 0x7b * 0x7b + 221) * piece_key),
         to_key = (guint8) ((54 * 0x3f * 0x3f + 221) * from_key);
  guint8 *data = file->data, squares[32];

  memcpy (squares, data + 16, sizeof squares);
  memcpy (data + 8, ors, 4);
  memcpy (data + 12, keys, 4);
  data[2] = (guint8) version;
  data[3] = mask;
  for (int i = 0; i < 32; i++)
    data[16 + i] = (guint8) (squares[version >= 12 ? (i + piece_key + 1) % 32 : i] + piece_key);

  for (guint at = 1024, length; at < file->len; at += 8 + length)
    {
      length = data[at + 4];
      data[at] += from_key;
      data[at + 1] += to_key;
      data[at + 2] = (guint8) ((data[at + 2] & 0x80) | (data[at + 2] & 1) << 6 | 0x20);
      memcpy (data + at + 4, &(guint32){ GUINT32_TO_LE (length + (0x3511 % 32000 + 767)) }, 4);
    }
  for (guint at = 1024; at < file->len; at++)
    data[at] += ((keys[at % 4] & mask) | ors[at % 4]) & "[(C) Copyright Mr. Dong Shiwei.]"[at % 32];
}

static void
test_scrambled_xqf (void)
{
  for (int version = 11; version <= 18; version++)
    {
      g_autofree char *loss = NULL;
      g_autoptr (GByteArray) file = g_bytes_unref_to_array (convert (LESSON, "xqf", &loss));

      scramble_xqf (file, version);
      check (import ((char *) file->data, file->len),
             &(Case){ NULL, "xiangqi", LESSON_ROOT, LESSON_TREE });
      check (
        import ((char *) file->data, file->len - 21),
        &(Case){ NULL, "xiangqi", "", "(;B[b2b9]C[好 [a\\] \\\\];W[e1e2])(;B[b2a2]", "cut off" });
    }
}

static void
test_ccbridge (void)
{
  static const guint8 tree[] = { 0, 0, 0, 0, 7, 0, 84, 75, 2, 0, 0, 0, 0x7d, 0x59, 1, 0, 84, 85 };
  char library[3 * 4096] = "CCBridgeLibrary";
  g_autoptr (QpRecord) record = NULL;

  for (char *cbr = library + 4096; cbr < library + sizeof library; cbr += 4096)
    {
      g_strlcpy (cbr, "CCBridge Record", 16);
      cbr[19] = cbr[2076] = 2;
      cbr[1076] = 'R';
      cbr[2120 + 84] = 0x15;
      cbr[2120 + 5] = 0x25;
      cbr[2120 + 27] = 0x27;
      memcpy (cbr + 2214, tree, sizeof tree);
    }
  record = import (library, sizeof library);
  g_assert_cmpuint (qp_record_get_n_games (record), ==, 2);
  check (import (library + 4096, 4096),
         &(Case){ NULL, "xiangqi", "PW[R] RE[B+] FEN[5k3/9/9/p8/9/9/9/9/9/3K5_w",
                  "(;W[d0d1]C[好])(;W[d0e0])" });
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "[White \"a\"]\n[Black \"b\"]\n1. e4 e5 2. Nf3 Nc6", "Western chess" },
    { "<?xml version=\"1.0\"?>\n<Note>\n1. 炮二平五</Note>", "neither a record nor a position" },
    { "Q16 D4 Q3", "neither a record nor a position" },
    { "Piskvorky 99x99, 0:0, 0", "from 5 to 25" },
    { "[FEN \"9/9 w\"]\n1. h2e2", "2 ranks" },
    { " \n", "empty" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (cases[i][0], strlen (cases[i][0]));
      g_autoptr (GError) error = NULL;

      g_assert_null (qp_import_bytes (qp_registry_get_default (), bytes, NULL, &error));
      assert_contains (error->message, cases[i][1]);
    }
}

/* @row is a game, a format, a first record and one to repeat. Returns the number of warnings. */
static guint
read_repeated (const char *const row[4], int count, GError **error)
{
  g_autofree const QpFormat **formats = qp_formats_list (qp_test_game (row[0]));
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new (row[2]);
  g_autoptr (QpReader) reader = NULL;
  g_autoptr (GPtrArray) roots = NULL;

  for (int i = 0; i < count; i++)
    g_string_append (text, row[3]);
  reader = qp_reader_new (text->str, warnings, NULL);
  for (const QpFormat **format = formats; *format != NULL; format++)
    if (g_str_equal ((*format)->id, row[1]))
      (*format)->read (reader, text->str, text->len, NULL);
  roots = qp_reader_finish (reader, error);
  g_assert_true ((roots == NULL) == (*error != NULL));
  return warnings->len;
}

/* The first game is damaged, so a reader that had started to build would have warned. */
static void
test_too_many_games (void)
{
  static const char *const rows[][4] = {
    { "go", "sgf", "(;B[aa]) ;B[bb] ", "(;)" },
    { "go", "gib", "\\GS\nSTO 0 2 1 99 99\n\\GE\n", "\\GS\n\\GE\n" },
    { "gomoku", "rif", "<game ><move>h8 ?</move></game>", "<game ></game>" },
    { "xiangqi", "pgn", "[Red \"a\"]\n1. h2e2 h9h0 *\n", "[Red \"a\"]\n*\n" },
    { "xiangqi", "pgn", "1. h2e2 h9h0 *\n", "1. h2e2 *\n" },
    { "xiangqi", "fen", "3k5/9/9/9/9/4K4 w\n", "3k5/9/9/9/9/9/9/9/9/4K4 w\n" },
    { "xiangqi", "dhtmlxq", "[DhtmlXQ][DhtmlXQ_movelist]7", "[DhtmlXQ][DhtmlXQ_red]a" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;

      g_test_message ("%s", rows[i][2]);
      g_assert_cmpuint (read_repeated (rows[i], 2, &error), >, 0);
      g_assert_no_error (error);
      g_assert_cmpuint (read_repeated (rows[i], QP_MAX_GAMES + 1, &error), ==, 0);
      g_assert_error (error, QP_ERROR, QP_ERROR_LIMIT);
    }
}

/* The player's word on a doubtful game outlasts a save. */
static void
test_settled_game (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("(;SZ[15];B[hh])", 15);
  g_autoptr (QpRecord) record = qp_import_bytes (qp_registry_get_default (), bytes,
                                                 &(QpImportHints){ qp_test_game ("go") }, NULL);
  g_autofree char *saved = qp_test_sgf (record);

  check (qp_test_import (saved), &(Case){ NULL, "go", "QG[go]", ";B[hh]" });
}

/* The engine may be asked about whatever opens. */
static void
test_impossible_positions (void)
{
  static const char *const fens[] = { "9/9/9/9/9/9/9/9/9/9 w", "3N1R3/4k4/3R1N3/9/9/9/9/9/9/9 b",
                                      "4k4/4R4/9/9/9/9/9/9/9/4K4 w",
                                      "K1a5B/9/9/p8/9/9/A7c/9/9/k1P1C3b w" };

  for (guint i = 0; i < G_N_ELEMENTS (fens); i++)
    {
      g_autofree char *sgf = g_strdup_printf ("(;GM[7]FEN[%s])", fens[i]);
      g_autoptr (QpMatch) match = qp_match_new (qp_test_import (sgf));

      assert_contains (g_ptr_array_index (qp_record_get_warnings (qp_match_get_record (match)), 0),
                       "No game can reach");
      qp_match_set_pace (match, 0);
      qp_match_set_level (match, QP_SIDE_FIRST, 3);
      qp_match_set_level (match, QP_SIDE_SECOND, 3);
      wait_until (!qp_match_get_status (match)->thinking
                  || qp_record_get_cursor (qp_match_get_record (match)) > 12);
      g_assert_false (qp_match_get_status (match)->paused);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/formats/notations-and-damage", test_texts);
  g_test_add_func ("/formats/as-people-save-them", test_samples_as_people_save_them);
  g_test_add_func ("/formats/big5-backslash", test_big5);
  g_test_add_func ("/formats/writers-keep-what-they-can-hold", test_writers);
  g_test_add_func ("/formats/losses-are-named", test_losses);
  g_test_add_func ("/formats/scrambled-xqf", test_scrambled_xqf);
  g_test_add_func ("/formats/ccbridge", test_ccbridge);
  g_test_add_func ("/formats/refusals", test_refusals);
  g_test_add_func ("/formats/too-many-games-are-refused-unread", test_too_many_games);
  g_test_add_func ("/formats/a-settled-game-stays-settled", test_settled_game);
  g_test_add_func ("/formats/impossible-positions-can-be-played", test_impossible_positions);
  return qp_test_run ();
}
