/* The network's arithmetic, for each width of vector.
 *
 * A 3×3 convolution is done by Winograd's F(4×4, 3×3): the board is cut into tiles of 4×4, each is
 * spread with its border over 36 terms, and each term is then one product of matrices. That is a
 * quarter of the multiplications.
 *
 * An image has each point's channels together, row by row. Every array is aligned. */
#pragma once

#include <qipan.h>

enum
{
  WIDTH = 48, /* channels */
  TILE = 4,
  SPAN = TILE + 2,
  N_TERMS = SPAN * SPAN,
  PANEL = 16, /* outputs whose weights lie together */
  MAX_CHANNELS = 2 * WIDTH
};

typedef struct
{
  QpGrid grid;
  int n_inputs;         /* a multiple of PANEL */
  int n_outputs;        /* a multiple of WIDTH */
  gboolean rectifies;   /* whether a negative input counts as 0 */
  const float *weights; /* by term, panel, input, and output within the panel */
  const float *bias;
  const float *input;
  const float *residual; /* an image to add, which may be the output; or NULL */
  float *output;
  float *scratch; /* of get_scratch_size() */
} Convolution;

typedef struct
{
  void (*convolve) (const Convolution *job);

  /* Both rectify an @image of WIDTH channels. They give each channel's sum, and each point's. */
  void (*pool) (const float *image, int n_points, float *sums);
  void (*weigh) (const float *image, int n_points, const float *weights, float *sums);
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

const Kernels *kernels_get (QpCpuLevel level);
