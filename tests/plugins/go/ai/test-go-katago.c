/* KataGo's network files, on small networks of random weights that are written here. */
#include "ai/katago/model.h"
#include "qp-computer.h"
#include "qp-test.h"

#include <glib/gstdio.h>

enum
{
  WIDTH = 48,
  INNER = 32,
  HEAD = 16
};

typedef struct
{
  GString *text;
  QpRandom random;
  int version;
  gboolean binary;
} Writer;

/* Of @middle ± @spread, in steps that both forms of file hold exactly. */
static void
write_floats (Writer *self, int count, float middle, float spread)
{
  g_string_append (self->text, self->binary ? "@BIN@" : "");
  for (int i = 0; i < count; i++)
    {
      float value = middle + spread * (float) (qp_random_below (&self->random, 129) - 64) / 64;
      char word[G_ASCII_DTOSTR_BUF_SIZE];

      if (self->binary)
        g_string_append_len (self->text, (const char *) &value, sizeof value);
      else
        g_string_append_printf (self->text, "%s ", g_ascii_dtostr (word, sizeof word, value));
    }
  g_string_append_c (self->text, '\n');
}

static void
write_filters (Writer *self, int side, int n_inputs, int n_outputs)
{
  g_string_append_printf (self->text, "conv\n%d\n%d\n%d\n%d\n1\n1\n", side, side, n_inputs,
                          n_outputs);
  write_floats (self, side * side * n_inputs * n_outputs, 0, side == 1 ? 0.25F : 0.125F);
}

static void
write_activation (Writer *self)
{
  g_string_append (self->text, self->version >= 11 ? "act\nACTIVATION_MISH\n" : "act\n");
}

static void
write_norm (Writer *self, int n_channels)
{
  g_string_append_printf (self->text, "norm\n%d\n0.001\n1\n1\n", n_channels);
  for (int i = 0; i < 4; i++)
    write_floats (self, n_channels, i == 1 || i == 2, 0.25F);
  write_activation (self);
}

static void
write_matrix (Writer *self, int n_inputs, int n_outputs, gboolean biased)
{
  g_string_append_printf (self->text, "matrix\n%d\n%d\n", n_inputs, n_outputs);
  write_floats (self, n_inputs * n_outputs, 0, 0.25F);
  if (biased)
    {
      g_string_append_printf (self->text, "bias\n%d\n", n_outputs);
      write_floats (self, n_outputs, 0, 0.25F);
    }
}

static void
write_block (Writer *self, int width, gboolean pooled)
{
  g_string_append (self->text, pooled ? "gpool_block\nblock\n" : "ordinary_block\nblock\n");
  write_norm (self, width);
  write_filters (self, 3, width, INNER);
  if (pooled)
    {
      write_filters (self, 3, width, HEAD);
      write_norm (self, HEAD);
      write_matrix (self, 3 * HEAD, INNER, FALSE);
    }
  write_norm (self, INNER);
  write_filters (self, 3, INNER, width);
}

static void
write_heads (Writer *self)
{
  int n_policies = self->version >= 12 ? 2 : 1;

  g_string_append (self->text, "policy\n");
  write_filters (self, 1, WIDTH, HEAD);
  write_filters (self, 1, WIDTH, HEAD);
  write_norm (self, HEAD);
  write_matrix (self, 3 * HEAD, HEAD, FALSE);
  write_norm (self, HEAD);
  write_filters (self, 1, HEAD, n_policies);
  if (self->version >= 15)
    {
      write_matrix (self, 3 * HEAD, HEAD, TRUE);
      write_activation (self);
    }
  write_matrix (self, self->version >= 15 ? HEAD : 3 * HEAD, n_policies, FALSE);

  g_string_append (self->text, "value\n");
  write_filters (self, 1, WIDTH, HEAD);
  write_norm (self, HEAD);
  write_matrix (self, 3 * HEAD, 20, TRUE);
  write_activation (self);
  write_matrix (self, 20, 3, TRUE);
  write_matrix (self, 20, self->version >= 9 ? 6 : 4, TRUE);
  write_filters (self, 1, HEAD, 1);
}

/* Version 8 is as g170's networks are, and 15 as the nested ones. */
static GString *
write_network (int version, gboolean binary)
{
  Writer self = { g_string_new (NULL), { 1 }, version, binary };

  g_string_printf (self.text, "tiny\n%d\n22\n19\n%s", version,
                   version >= 15 ? "20\n20\n20\n20\n40\n0.25\n150\n0\n0\n0\n0\n0\n0\n0\n0\n" : "");
  g_string_append_printf (self.text, "trunk\n2\n%d\n%d\n%d\n%d\n%d\n%s", WIDTH, INNER, INNER, HEAD,
                          HEAD, version >= 15 ? "0\n0\n0\n0\n0\n0\n" : "");
  write_filters (&self, version >= 15 ? 3 : 5, 22, WIDTH);
  write_matrix (&self, 19, WIDTH, FALSE);
  write_block (&self, WIDTH, version < 15);
  if (version >= 15)
    {
      g_string_append (self.text, "nested_bottleneck_block\nblock\n2\n");
      write_norm (&self, WIDTH);
      write_filters (&self, 1, WIDTH, INNER);
      write_block (&self, INNER, TRUE);
      write_block (&self, INNER, FALSE);
      write_norm (&self, INNER);
      write_filters (&self, 1, INNER, WIDTH);
    }
  else
    write_block (&self, WIDTH, FALSE);
  write_norm (&self, WIDTH);
  write_heads (&self);
  return self.text;
}

static char *
save (const char *bytes, gsize length)
{
  char *path = g_build_filename (g_get_user_cache_dir (), "网络.bin.gz", NULL);

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_remove (path);
  g_assert_true (g_file_set_contents_full (path, bytes, (gssize) length,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return path;
}

static KataModel *
load (const char *bytes, gsize length, GError **error)
{
  g_autofree char *path = save (bytes, length);

  return kata_model_load (path, NULL, error);
}

static GByteArray *
compress_text (const GString *text)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  GByteArray *bytes = g_byte_array_set_size (g_byte_array_new (), (guint) text->len + 1000);
  gsize read, written;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), text->str, text->len, bytes->data,
                                        bytes->len, G_CONVERTER_INPUT_AT_END, &read, &written,
                                        NULL),
                   ==, G_CONVERTER_FINISHED);
  return g_byte_array_set_size (bytes, (guint) written);
}

/* On 9×9, with a ko, a ladder and a pass among the last moves. */
static void
judge (KataModel *model, QpCpuLevel level, Stakes stakes, Opinion *opinion)
{
  static const char moves[] = "dc ec cd fd de ee gg dd cg -- ed hg";
  g_autoptr (Network) network = network_new_full (level, NETWORK_SMALL, model);
  State state = { .color = BLACK, .stakes = stakes };

  goban_init (&state.goban, (QpGrid){ 9, 9 }, NULL);
  for (const char *move = moves; move < moves + sizeof moves; move += 3)
    state_play (
      &state, *move == '-' ? PASS : goban_vertex (&state.goban, (move[1] - 'a') * 9 + *move - 'a'));
  network_judge (network, &state, 0, opinion);
}

/* The figures are those of KataGo 1.16.4's kata-raw-nn, given the same files and game, among the
 * games that have a result. */
static void
test_as_katago (void)
{
  static const struct
  {
    int version;
    gboolean binary;
    Stakes stakes;
    double winrate, lead, log_odds, ownership; /* the odds of A9 against the pass; at E5 */
  } cases[] = {
    { 8, TRUE, { 7.5F }, 0.5780, -1.107, 0.947, 0.0640 },
    { 8, FALSE, { 6.5F, TRUE }, 0.5909, -1.356, 0.802, -0.0978 },
    { 15, TRUE, { 7, FALSE, TRUE, TRUE, TRUE }, 0.5532, -6.020, -0.119, -0.5721 },
    { 15, FALSE, { -2.5F, FALSE, TRUE }, 0.5633, -5.936, -0.249, -0.6773 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text = write_network (cases[i].version, cases[i].binary);
      g_autoptr (GByteArray) packed = compress_text (text);
      g_autoptr (KataModel) model = load ((const char *) packed->data, packed->len, NULL);
      Opinion opinion;

      g_assert_nonnull (model);
      for (QpCpuLevel level = QP_CPU_SCALAR; level <= qp_cpu_get_level (); level++)
        {
          judge (model, level, cases[i].stakes, &opinion);
          g_assert_cmpfloat_with_epsilon (opinion.winrate, cases[i].winrate, 0.0002);
          g_assert_cmpfloat_with_epsilon (opinion.lead, cases[i].lead, 0.005);
          g_assert_cmpfloat_with_epsilon (opinion.policy[0] - opinion.policy[81], cases[i].log_odds,
                                          0.002);
          g_assert_cmpfloat_with_epsilon (opinion.ownership[40], cases[i].ownership, 0.0005);
        }
    }
}

static void
assert_file_refused (const char *bytes, gsize length, const char *reason)
{
  g_autoptr (GError) error = NULL;

  if (load (bytes, length, &error) != NULL)
    g_error ("A file of %u bytes was not refused as “%s”", (guint) length, reason);
  assert_contains (error->message, reason);
}

static void
assert_change_refused (const char *before, const char *after, const char *reason)
{
  g_autoptr (GString) text = write_network (15, FALSE);

  g_assert_cmpuint (g_string_replace (text, before, after, 1), ==, 1);
  assert_file_refused (text->str, text->len, reason);
}

static void
test_refusals (void)
{
  g_autoptr (GString) text = write_network (15, TRUE);
  g_autoptr (GByteArray) packed = compress_text (text);
  g_autoptr (GError) error = NULL;

  g_assert_null (kata_model_load ("no such network", NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  assert_file_refused ("", 0, "not one of KataGo");
  assert_file_refused ("(;GM[1])", 8, "not one of KataGo");
  assert_file_refused (text->str, text->len / 2, "cut short");
  assert_file_refused ((const char *) packed->data, packed->len / 2, "cut short");
  packed->data[packed->len - 6] ^= 1; /* in the checksum */
  assert_file_refused ((const char *) packed->data, packed->len, "damaged");

  assert_change_refused ("tiny\n15", "tiny\n5", "too old");
  assert_change_refused ("tiny\n15", "tiny\n30", "cannot run this kind");
  assert_change_refused ("150\n0", "150\n1", "imitates people");
  assert_change_refused ("ordinary_block", "transformer_attention_block", "cannot run this kind");
  assert_change_refused ("ACTIVATION_MISH", "ACTIVATION_SILU", "cannot run this kind");
  assert_change_refused ("conv\n3\n3\n48\n32", "conv\n3\n3\n32\n48", "damaged");
  assert_change_refused ("0.125 ", "nan ", "damaged");
}

/* Whatever a changed digit does, the file is refused or can be run. */
static void
test_changed_sizes (void)
{
  g_autoptr (GString) text = write_network (15, TRUE);
  QpRandom random = { 5 };
  int n_refused = 0;

  for (gsize i = 1; i < text->len - 1; i++)
    if (g_ascii_isdigit (text->str[i]) && text->str[i + 1] == '\n'
        && qp_random_chance (&random, 50))
      {
        g_autoptr (KataModel) model = NULL;
        char digit = text->str[i];
        Opinion opinion;

        text->str[i] = (char) ('0' + (digit - '0' + 1 + qp_random_below (&random, 9)) % 10);
        model = load (text->str, text->len, NULL);
        text->str[i] = digit;
        n_refused += model == NULL;
        if (model != NULL)
          judge (model, qp_cpu_get_level (), (Stakes){ 0 }, &opinion);
      }
  g_assert_cmpint (n_refused, >, 50);
}

static double
ask_lead (const QpRecord *record, int level)
{
  g_autoptr (QpComputer) computer = qp_computer_new (
    qp_record_get_game (record), &(QpLimits){ .level = level, .nodes = 8, .seed = 1 });
  QpReport report;

  g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL,
                                     &report, NULL));
  return report.candidates[0].lead;
}

static void
test_only_top_level_uses_it (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;SZ[9];B[ee];W[cc];B[gc];W[cg])");
  const QpAi *ai = qp_record_get_game (record)->ai;
  g_autoptr (GString) text = write_network (8, TRUE);
  g_autofree char *path = save (text->str, text->len);
  double own = ask_lead (record, 10), lower = ask_lead (record, 9), borrowed;

  g_assert_true (ai->use_network (path, NULL, NULL));
  g_assert_cmpfloat (borrowed = ask_lead (record, 10), !=, own);
  g_assert_cmpfloat (ask_lead (record, 9), ==, lower);
  g_assert_false (ai->use_network ("no such network", NULL, NULL));
  g_assert_cmpfloat (ask_lead (record, 10), ==, borrowed);
  g_assert_true (ai->use_network (NULL, NULL, NULL));
  g_assert_cmpfloat (ask_lead (record, 10), ==, own);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go-katago/agrees-with-katago", test_as_katago);
  g_test_add_func ("/go-katago/refusals", test_refusals);
  g_test_add_func ("/go-katago/changed-sizes", test_changed_sizes);
  g_test_add_func ("/go-katago/only-top-level-uses-it", test_only_top_level_uses_it);
  return qp_test_run ();
}
