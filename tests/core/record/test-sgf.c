#include "qp-encoding.h"
#include "qp-sgf.h"
#include "qp-test.h"

static GPtrArray *
read_trees (const char *text, GPtrArray *warnings, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_auto (QpDecoding) decoding = { NULL };
  g_autoptr (GString) decoded = qp_decode (bytes, &decoding, NULL);
  g_autoptr (QpReader) reader = qp_reader_new (decoded->str, warnings, NULL);

  g_assert_true (qp_sgf_format.read (reader, decoded->str, decoded->len, NULL));
  return qp_reader_finish (reader, error);
}

/* What @text becomes once read and written, without the line breaks between nodes. */
static void
assert_rewritten (const char *text, const char *expected, const char *warning)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) roots = read_trees (text, warnings, NULL);
  g_autoptr (GString) out = g_string_new (NULL);

  for (guint i = 0; i < roots->len; i++)
    qp_sgf_write (out, g_ptr_array_index (roots, i));
  g_string_replace (out, "\n;", ";", 0);
  g_string_replace (out, "\n(", "(", 0);
  g_assert_cmpstr (g_strchomp (out->str), ==, expected);
  g_assert_cmpuint (warnings->len, ==, warning != NULL);
  if (warning != NULL)
    assert_contains (g_ptr_array_index (warnings, 0), warning);
}

static void
test_trees (void)
{
  const char *tree = "(;XY[1][2];B[aa](;W[bb](;B[cc])(;B[dd];W[]))(;W[ee])(;W[ff]))(;GN[second])";

  assert_rewritten (tree, tree, NULL);
  assert_rewritten ("(;A[1](;B[aa](;W[bb])))", "(;A[1];B[aa];W[bb])", NULL);
  assert_rewritten ("(;A[1]((;B[aa])(;B[bb]))()(;B[cc]))", "(;A[1](;B[aa])(;B[bb])(;B[cc]))", NULL);
}

static void
test_text (void)
{
  assert_rewritten ("(;C[a\\]b\\\\c\\:d(;)])", "(;C[a\\]b\\\\c:d(;)])", NULL);
  assert_rewritten ("(;C[one\r\ntwo\\\r\nthree\rfour])", "(;C[one\ntwothree\nfour])", NULL);
  assert_rewritten ("(;C[Lee [9d] says: hi];B[aa])", "(;C[Lee [9d\\] says: hi];B[aa])", NULL);
}

static void
test_value_types (void)
{
  assert_rewritten ("(;AP[A\\:B:1]XY[a\\:b:c])", "(;AP[A\\:B:1]XY[a\\:b:c])", NULL);
  assert_rewritten ("(;PB[a\ufdd0])", "(;PB[a\ufdd0])", NULL);
  assert_rewritten ("(;LB[aa:1\\:2][bb:3:4]SZ[9\\:9])", "(;LB[aa:1\\:2][bb:3\\:4]SZ[9:9])", NULL);
  assert_rewritten ("(;PB[Go\r\nSeigen]N[a\nb\\\nc]GC[a\nb])", "(;PB[Go Seigen]N[a bc]GC[a\nb])",
                    NULL);
}

static void
test_old_forms (void)
{
  assert_rewritten ("Title (1998)\r\n\r\n( SiZe [9] AddBlack[aa]\r\n [bb] ; b[cc] )\r\nThanks (;-)",
                    "(;SZ[9]AB[aa][bb];B[cc])", NULL);
  assert_rewritten ("(;B[aa]SZ[9];W[bb]B[cc])", "(;SZ[9];B[aa];W[bb];B[cc])", NULL);
  assert_rewritten ("Final (Round [3])\n(;C[a]AB[aa]C[b]AB[bb])", "(;C[a\nb]AB[aa][bb])", NULL);
}

static void
test_damage (void)
{
  assert_rewritten ("(;SZ[9]\n;B[aa]\n;W[b", "(;SZ[9];B[aa];)", "Line 3: the file is cut off");
  assert_rewritten ("(;SZ[9]\n;B[aa] ?? ;W[bb])", "(;SZ[9];B[aa];W[bb])", "Line 2: skipped");
  assert_rewritten ("(;SZ[9];B[aa])\n;W[bb])", "(;SZ[9];B[aa])", "Line 2: skipped moves");
}

static void
test_depth (void)
{
  g_autoptr (GString) text = g_string_new ("(;SZ[9]");
  g_autoptr (QpRecord) record = NULL;
  g_autoptr (QpRecord) again = NULL;
  g_autofree char *saved = NULL;

  for (int i = 0; i < 100000; i++)
    g_string_append (text, "(;C[x]");
  for (int i = 0; i < 100000; i++)
    g_string_append (text, ")(;)");
  record = qp_test_import (g_string_append_c (text, ')')->str);
  saved = qp_test_sgf (record);
  again = qp_test_import (saved);
  g_assert_cmpuint (qp_record_get_length (again), ==, 100001);
}

static void
test_node_limit (void)
{
  g_autofree char *text = g_strnfill (QP_MAX_NODES + 10, ';');
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  text[0] = '(';
  g_assert_null (read_trees (text, warnings, &error));
  g_assert_error (error, QP_ERROR, QP_ERROR_LIMIT);
}

/* 表 and 許 end in the byte of a backslash, which a parser of bytes would take as an escape. */
static void
test_encodings (void)
{
  static const char *const cases[][3] = {
    { "UTF-8", "\ufeff", "柯洁" },
    { "UTF-16LE", "\ufeff", "柯洁" },
    { "UTF-16BE", "", "柯洁" },
    { "GB18030", "", "聂卫平九段对马晓春九段" },
    { "CP932", "", "井山裕太の名人戦の棋譜と発表" },
    { "BIG5", "", "周俊勳九段對林海峰九段" },
    { "EUC-KR", "", "이창호 구단과 이세돌 구단" },
    { "EUC-KR", "CA[UTF-8]", "박정환 구단과 신진서 구단" },
    { "BIG5", "CA[Big5]", "王許" },
    { "CP932", "CA[Shift_JIS]", "井山表" },
    { "EUC-KR", "CA[euc-kr]", "이창호" },
    { "GB18030", "CA[gb2312]", "肖" }, /* which is also sound UTF-8 */
    { "UTF-8", "CA[gb2312]", "古力" },
    { "UTF-8", "C[was CA[GBK\\]]CA[UTF-8]", "José" },
    { "UTF-8", "CA[ISO-8859-1]", "Jürgen" },
    { "ISO-8859-1", "CA[ISO-8859-1]", "José" },
    { "CP1251", "CA[Windows-1251]", "Иван" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gboolean marked = g_str_equal (cases[i][1], "\ufeff");
      g_autofree char *text = g_strdup_printf ("%s(;%sPB[%s];B[aa])", marked ? cases[i][1] : "",
                                               marked ? "" : cases[i][1], cases[i][2]);
      gsize size;
      char *encoded = g_convert (text, -1, cases[i][0], "UTF-8", NULL, &size, NULL);
      g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, size);
      g_autoptr (QpRecord) record = qp_import_bytes (qp_registry_get_default (), bytes, NULL, NULL);

      g_assert_cmpstr (qp_record_get_player (record, QP_SIDE_FIRST), ==, cases[i][2]);
      g_assert_cmpstr (qp_props_get (qp_record_get_root (record), "CA"), ==, "UTF-8");
      g_assert_cmpuint (qp_record_get_warnings (record)->len, ==, 0);
      assert_text (qp_test_moves (record), "A19");
    }
}

/* Each is the text, the first player, and part of the one warning. */
static void
test_bad_bytes (void)
{
  static const char *const cases[][3] = {
    { "(;CA[UTF-8]PB[竹\xe5\xbd]KM[6.5];B[aa])", "竹\ufffd", "not valid UTF-8" },
    { "(;CA[UTF-8]PB[\xe5\xbd]KM[6.5];B[aa])", "\ufffd", "not valid UTF-8" },
    { "(;PB[竹影清\xe5\xbd风]KM[6.5];B[aa])", "竹影清\ufffd风", "not valid UTF-8" },
    { "(;CA[GBK]PB[\xd6\xf1\xd3]KM[6.5];B[aa])", "竹\ufffd", "not valid GB18030" },
    { "(;PB[J\xfcrgen M\xfcller]KM[6.5];B[aa])", "Jürgen Müller", "encoding" },
    { "(;PB[\xb3\xa3\xea\xbb]KM[6.5];B[aa])", "常昊", "encoding" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpRecord) record = qp_test_import (cases[i][0]);

      g_assert_cmpstr (qp_record_get_player (record, QP_SIDE_FIRST), ==, cases[i][1]);
      g_assert_cmpstr (qp_props_get (qp_record_get_root (record), "KM"), ==, "6.5");
      g_assert_cmpuint (qp_record_get_warnings (record)->len, ==, 1);
      assert_contains (g_ptr_array_index (qp_record_get_warnings (record), 0), cases[i][2]);
      assert_text (qp_test_moves (record), "A19");
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/sgf/trees-and-unknown-properties", test_trees);
  g_test_add_func ("/sgf/text-stays-text", test_text);
  g_test_add_func ("/sgf/composed-values-and-simple-text", test_value_types);
  g_test_add_func ("/sgf/old-and-loose-forms", test_old_forms);
  g_test_add_func ("/sgf/damage-is-located", test_damage);
  g_test_add_func ("/sgf/any-depth", test_depth);
  g_test_add_func ("/sgf/node-limit", test_node_limit);
  g_test_add_func ("/sgf/encodings", test_encodings);
  g_test_add_func ("/sgf/a-bad-byte-costs-one-character-and-doubt-is-told", test_bad_bytes);
  return qp_test_run ();
}
