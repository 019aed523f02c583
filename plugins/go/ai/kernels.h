/* The networks' arithmetic, for each width of vector.
 *
 * A 3×3 convolution is done by Winograd's F(4×4, 3×3): the board is cut into tiles of 4×4, each is
 * spread with its border over 36 terms, and each term is then one product of matrices. That is a
 * quarter of the multiplications.
 *
 * An image has each point's channels together, row by row. Every count of channels is a multiple of
 * PANEL, and every array of them is aligned. */
#pragma once

#include <qipan.h>

enum
{
  TILE = 4,
  SPAN = TILE + 2,
  N_TERMS = SPAN * SPAN,
  PANEL = 16, /* outputs whose weights lie together */
  MAX_CHANNELS = 1024,
  MAX_STEM_SIDE = 5
};

typedef enum
{
  ACTIVATION_NONE,
  ACTIVATION_RELU,
  ACTIVATION_MISH
} Activation;

typedef struct
{
  QpGrid grid;
  int n_channels;
  gboolean rectified; /* whether a negative value counts as 0 */
  const float *values;
} Image;

typedef struct
{
  Image input;
  int n_outputs;
  const float *weights;  /* from lay_out_filters() */
  const float *bias;     /* or NULL */
  const float *residual; /* an image to add, which may be the output; or NULL */
  float *output;
  float *scratch; /* of get_scratch_size() */
} Convolution;

/* A first layer, whose inputs are bits. Few are set, so it only adds. */
typedef struct
{
  int side; /* odd */
  int n_inputs, n_outputs;
  const float *filters; /* by row, column, input and output */
} Stem;

typedef struct
{
  void (*embed) (const Stem *stem, QpGrid grid, const guint32 *bits, const float *bias,
                 float *output);
  void (*convolve) (const Convolution *job);

  /* A 1×1 convolution. It does not rectify, and has no bias. */
  void (*combine) (const Convolution *job);

  /* Scales and shifts each channel first. @output may be the image. */
  void (*activate) (Image image, const float *scale, const float *shift, Activation activation,
                    float *output);

  /* Each channel's mean; then those scaled by get_size_factor(); then each channel's maximum. */
  void (*pool) (Image image, float *pooled);

  /* For each point, the sum of its channels times their @weights. */
  void (*weigh) (Image image, const float *weights, float *sums);

  /* Adds @input times @matrix, which has a row of @n_outputs for each, to @output. Any counts. */
  void (*project) (const float *input, int n_inputs, const float *matrix, int n_outputs,
                   float *output);
} Kernels;

static inline int
count_tiles (QpGrid grid)
{
  return (grid.columns + TILE - 1) / TILE * ((grid.rows + TILE - 1) / TILE);
}

/* In floats, for the larger of the two counts of channels. */
static inline gsize
get_scratch_size (QpGrid grid, int n_channels)
{
  return (gsize) (N_TERMS + 1) * (gsize) count_tiles (grid) * (gsize) n_channels;
}

static inline float
get_size_factor (QpGrid grid)
{
  return (__builtin_sqrtf ((float) qp_grid_count (grid)) - 14) / 10;
}

/* For g_aligned_free(). */
static inline float *
new_floats (gsize count)
{
  return g_aligned_alloc (count, sizeof (float), QP_ALIGNMENT);
}

/* Takes @filters of @side 1 or 3, by row, column, input and output. Returns new_floats() by term,
 * panel, input, and output within the panel. */
float *lay_out_filters (const float *filters, int side, int n_inputs, int n_outputs);

const Kernels *kernels_get (QpCpuLevel level);
