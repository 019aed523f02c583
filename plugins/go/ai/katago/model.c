/* Each layer's size is checked against the one before as it is read, so that no file can make
 * run.c overstep. */
#include "model.h"

#include "scanner.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum
{
  OLDEST_VERSION = 8,
  NEWEST_VERSION = 17,
  MAX_BLOCKS = 256,
  ANY = 0 /* count of outputs */
};

#define UNKNOWN_KIND _ ("Qipan cannot run this kind of network: choose one from b6 to b28")

typedef struct
{
  KataScanner scanner;
  KataModel *model;
} Loader;

static gpointer
keep (Loader *self, gpointer allocation)
{
  if (allocation != NULL)
    g_ptr_array_add (self->model->allocations, allocation);
  return allocation;
}

static int
read_count (Loader *self, int wanted)
{
  return kata_scan_int (&self->scanner, wanted == ANY ? 1 : wanted,
                        wanted == ANY ? MAX_CHANNELS : wanted);
}

/* Returns the filters as the file has them, for g_aligned_free(). */
static float *
read_raw_filters (Loader *self, int n_inputs, int n_outputs, KataFilters *filters)
{
  KataScanner *scanner = &self->scanner;

  kata_scan_skip (scanner, 1);
  filters->side = kata_scan_int (scanner, 1, MAX_STEM_SIDE);
  kata_scanner_expect (scanner, read_count (self, filters->side) % 2 == 1);
  filters->n_inputs = read_count (self, n_inputs);
  filters->n_outputs = read_count (self, n_outputs);
  for (int i = 0; i < 2; i++)
    kata_scanner_require (scanner, read_count (self, ANY) == 1, UNKNOWN_KIND); /* dilation */
  self->model->widest = MAX (self->model->widest, filters->n_outputs);
  return kata_scan_floats (scanner, (gsize) filters->side * (gsize) filters->side
                                      * (gsize) filters->n_inputs * (gsize) filters->n_outputs);
}

static KataFilters
read_filters (Loader *self, int n_inputs, int n_outputs)
{
  KataFilters filters = { 0 };
  float *raw = read_raw_filters (self, n_inputs, n_outputs, &filters);

  kata_scanner_require (&self->scanner, filters.side <= 3 && filters.n_outputs % PANEL == 0,
                        UNKNOWN_KIND);
  if (self->scanner.error == NULL)
    filters.weights = keep (self, lay_out_filters (raw, filters.side, n_inputs, filters.n_outputs));
  g_aligned_free (raw);
  return filters;
}

/* The first output of a 1×1 convolution. */
static const float *
read_point_weights (Loader *self, int n_inputs)
{
  KataFilters filters = { 0 };
  float *weights = keep (self, read_raw_filters (self, n_inputs, ANY, &filters));

  kata_scanner_expect (&self->scanner, filters.side == 1);
  for (gssize i = 0; weights != NULL && i < n_inputs; i++)
    weights[i] = weights[i * filters.n_outputs];
  return weights;
}

static Activation
read_activation (Loader *self)
{
  static const char *const names[] = { "ACTIVATION_IDENTITY", "ACTIVATION_RELU",
                                       "ACTIVATION_MISH" };
  const char *name;

  kata_scan_skip (&self->scanner, 1);
  if (self->model->version < 11)
    return ACTIVATION_RELU;

  name = kata_scan_word (&self->scanner);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (name, names[i]))
      return (Activation) i;
  kata_scanner_require (&self->scanner, FALSE, UNKNOWN_KIND);
  return ACTIVATION_NONE;
}

static KataNorm
read_norm (Loader *self, int n_channels)
{
  KataScanner *scanner = &self->scanner;
  float epsilon, *mean, *variance, *scale, *shift;
  gboolean scaled, shifted;

  kata_scan_skip (scanner, 1);
  read_count (self, n_channels);
  epsilon = kata_scan_float (scanner);
  scaled = kata_scan_int (scanner, 0, 1);
  shifted = kata_scan_int (scanner, 0, 1);
  mean = keep (self, kata_scan_floats (scanner, (gsize) n_channels));
  variance = keep (self, kata_scan_floats (scanner, (gsize) n_channels));
  scale = scaled ? keep (self, kata_scan_floats (scanner, (gsize) n_channels)) : NULL;
  shift = shifted ? keep (self, kata_scan_floats (scanner, (gsize) n_channels)) : NULL;

  for (int i = 0; i < n_channels && scanner->error == NULL; i++)
    {
      kata_scanner_expect (scanner, variance[i] + epsilon > 0);
      variance[i] = (scale != NULL ? scale[i] : 1) / sqrtf (variance[i] + epsilon);
      mean[i] = (shift != NULL ? shift[i] : 0) - mean[i] * variance[i];
    }
  return (KataNorm){ n_channels, variance, mean, read_activation (self) };
}

static KataMatrix
read_matrix (Loader *self, int n_inputs, int n_outputs, gboolean biased)
{
  KataMatrix matrix = { 0 };

  kata_scan_skip (&self->scanner, 1);
  matrix.n_inputs = read_count (self, n_inputs);
  matrix.n_outputs = read_count (self, n_outputs);
  matrix.weights =
    keep (self, kata_scan_floats (&self->scanner, (gsize) n_inputs * (gsize) matrix.n_outputs));
  if (biased)
    {
      kata_scan_skip (&self->scanner, 1);
      matrix.bias =
        keep (self, kata_scan_floats (&self->scanner, (gsize) read_count (self, matrix.n_outputs)));
    }
  return matrix;
}

static void
read_overview (Loader *self, int n_inputs, int n_shifted, KataOverview *overview)
{
  overview->filters = read_filters (self, n_inputs, ANY);
  overview->norm = read_norm (self, overview->filters.n_outputs);
  overview->matrix = read_matrix (self, 3 * overview->filters.n_outputs, n_shifted, FALSE);
}

static const KataBlock *
read_blocks (Loader *self, int count, int width, gboolean may_nest)
{
  KataBlock *blocks = keep (self, g_aligned_alloc0 ((gsize) count, sizeof *blocks, QP_ALIGNMENT));

  for (KataBlock *block = blocks; block < blocks + count && self->scanner.error == NULL; block++)
    {
      const char *kind = kata_scan_word (&self->scanner);
      gboolean pooled = g_str_equal (kind, "gpool_block");
      gboolean nests = may_nest && g_str_equal (kind, "nested_bottleneck_block");
      int inner;

      kata_scanner_require (&self->scanner, pooled || nests || g_str_equal (kind, "ordinary_block"),
                            UNKNOWN_KIND);
      kata_scan_skip (&self->scanner, 1);
      block->n_nested = nests ? kata_scan_int (&self->scanner, 1, MAX_BLOCKS) : 0;
      block->norms[0] = read_norm (self, width);
      block->filters[0] = read_filters (self, width, ANY);
      inner = block->filters[0].n_outputs;
      if (pooled)
        read_overview (self, width, inner, &block->overview);
      if (nests)
        block->nested = read_blocks (self, block->n_nested, inner, FALSE);
      block->norms[1] = read_norm (self, inner);
      block->filters[1] = read_filters (self, inner, width);
    }
  return blocks;
}

/* Later versions keep room for settings that would change the network's meaning. */
static void
require_zeros (Loader *self, int count)
{
  for (; count > 0; count--)
    kata_scanner_require (&self->scanner, kata_scan_float (&self->scanner) == 0, UNKNOWN_KIND);
}

static void
read_header (Loader *self)
{
  KataScanner *scanner = &self->scanner;
  KataModel *model = self->model;
  float scales[7] = { 20, 20, 20, 20, 40, 0.25F, 30 };

  if (scanner->error != NULL)
    return;
  kata_scan_skip (scanner, 1);
  model->version = kata_scan_int (scanner, 0, 99);
  kata_scan_int (scanner, 1, 99);
  if (scanner->error != NULL)
    {
      g_clear_error (&scanner->error);
      kata_scanner_require (scanner, FALSE, _ ("This is not one of KataGo's networks"));
    }
  kata_scanner_require (scanner, model->version >= OLDEST_VERSION,
                        _ ("The network is too old: choose one from KataGo's run g170 or later"));
  kata_scanner_require (scanner, model->version <= NEWEST_VERSION, UNKNOWN_KIND);
  read_count (self, KATA_N_FACTS);

  for (guint i = 0; model->version >= 13 && i < G_N_ELEMENTS (scales); i++)
    scales[i] = kata_scan_float (scanner);
  model->deviation_scale = scales[2];
  model->lead_scale = scales[3];
  model->error_scale = fabsf (scales[6]);
  if (model->version >= 15)
    {
      kata_scanner_require (scanner, kata_scan_float (scanner) == 0,
                            _ ("This network imitates people, and is not for analysis"));
      require_zeros (self, 7);
    }
}

static void
read_trunk (Loader *self)
{
  KataModel *model = self->model;
  KataFilters stem = { 0 };
  int width;

  kata_scan_skip (&self->scanner, 1);
  model->n_blocks = kata_scan_int (&self->scanner, 1, MAX_BLOCKS);
  width = read_count (self, ANY);
  kata_scanner_require (&self->scanner, width % PANEL == 0, UNKNOWN_KIND);
  kata_scan_skip (&self->scanner, 4);
  require_zeros (self, model->version >= 15 ? 6 : 0);

  stem.weights = keep (self, read_raw_filters (self, KATA_N_PLANES, width, &stem));
  model->stem = (Stem){ stem.side, KATA_N_PLANES, width, stem.weights };
  model->facts = read_matrix (self, KATA_N_FACTS, width, FALSE);
  model->blocks = read_blocks (self, model->n_blocks, width, TRUE);
  model->tip = read_norm (self, width);
}

static void
read_policy_head (Loader *self)
{
  KataModel *model = self->model;
  int width;

  kata_scan_skip (&self->scanner, model->version >= 17 ? 2 : 1);
  require_zeros (self, model->version >= 17 ? 3 : 0);
  model->policy.filters = read_filters (self, model->stem.n_outputs, ANY);
  width = model->policy.filters.n_outputs;
  read_overview (self, model->stem.n_outputs, width, &model->policy.overview);
  model->policy.norm = read_norm (self, width);
  model->policy.points = read_point_weights (self, width);
  model->policy.pass[0] =
    read_matrix (self, model->policy.overview.matrix.n_inputs, ANY, model->version >= 15);
  if (model->version >= 15)
    {
      model->policy.activation = read_activation (self);
      model->policy.pass[1] = read_matrix (self, model->policy.pass[0].n_outputs, ANY, FALSE);
    }
}

static void
read_value_head (Loader *self)
{
  KataModel *model = self->model;
  int width;

  kata_scan_skip (&self->scanner, 1);
  require_zeros (self, model->version >= 17 ? 3 : 0);
  model->value.filters = read_filters (self, model->stem.n_outputs, ANY);
  width = model->value.filters.n_outputs;
  model->value.norm = read_norm (self, width);
  model->value.hidden = read_matrix (self, 3 * width, ANY, TRUE);
  model->value.activation = read_activation (self);
  model->value.result = read_matrix (self, model->value.hidden.n_outputs, 3, TRUE);
  model->value.score =
    read_matrix (self, model->value.hidden.n_outputs, model->version >= 9 ? 6 : 4, TRUE);
  model->value.ownership = read_point_weights (self, width);
}

KataModel *
kata_model_load (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (KataModel) model = g_atomic_rc_box_new0 (KataModel);
  g_autofree char *name = g_filename_display_basename (path);
  Loader loader = { .model = model };

  model->allocations = g_ptr_array_new_with_free_func (g_aligned_free);
  kata_scanner_open (&loader.scanner, path, cancellable);
  read_header (&loader);
  read_trunk (&loader);
  read_policy_head (&loader);
  read_value_head (&loader);
  model->n_weights = loader.scanner.n_floats;
  if (kata_scanner_close (&loader.scanner, error))
    return g_steal_pointer (&model);

  g_prefix_error (error, "%s: ", name);
  return NULL;
}

KataModel *
kata_model_ref (KataModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer self)
{
  g_ptr_array_unref (((KataModel *) self)->allocations);
}

void
kata_model_unref (KataModel *self)
{
  g_atomic_rc_box_release_full (self, clear);
}
