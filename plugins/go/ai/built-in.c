#include "built-in.h"

#include "planes.h"

#include <qp-embed.h>

/* A lead that may be far out is no safe one. The small network's doubt is a constant. */
#define LARGE_CAUTION 1.3F

enum
{
  MAX_BLOCKS = 32,
  N_HIDDEN = 64
};

enum
{
  WHOLE_PASS,
  WHOLE_CORRECTION,
  WHOLE_SPREAD, /* the lead at which the odds of a win are e to 1 */
  WHOLE_DOUBT,
  N_WHOLE
};

typedef struct
{
  guint32 n_blocks, width;
  guint32 pooled; /* a bit for each block that also sees the whole board */
  _Alignas(QP_ALIGNMENT) float floats[];
} WeightsFile;

QP_EMBED (WeightsFile, go_weights, WEIGHTS_FILE);
QP_EMBED (WeightsFile, go_large_weights, LARGE_WEIGHTS_FILE);

typedef struct
{
  const float *filters[2], *biases[2];
  const float *overview; /* or NULL */
} Block;

typedef struct
{
  int width;
  float caution; /* how much its doubt widens its spread */
  guint n_blocks;
  Stem stem;
  const float *stem_bias;
  Block blocks[MAX_BLOCKS];
  const float *policy, *ownership, *hidden, *hidden_bias, *whole, *whole_bias, *points_bias;
} Weights;

static const float *
take (const float **next, int count)
{
  *next += count;
  return *next - count;
}

static void
read_weights (Weights *self, const WeightsFile *file, gconstpointer end)
{
  const float *next = file->floats;
  int width = (int) file->width;

  g_assert (file->n_blocks <= MAX_BLOCKS);
  self->width = width;
  self->n_blocks = file->n_blocks;
  self->stem = (Stem){ 3, N_PLANES, width, take (&next, 9 * N_PLANES * width) };
  self->stem_bias = take (&next, width);
  for (guint i = 0; i < file->n_blocks; i++)
    {
      for (int k = 0; k < 2; k++)
        {
          self->blocks[i].filters[k] =
            lay_out_filters (take (&next, 9 * width * width), 3, width, width);
          self->blocks[i].biases[k] = take (&next, width);
        }
      if (file->pooled >> i & 1)
        self->blocks[i].overview = take (&next, 3 * width * width);
    }
  self->policy = take (&next, width);
  self->ownership = take (&next, width);
  self->hidden = take (&next, 3 * width * N_HIDDEN);
  self->hidden_bias = take (&next, N_HIDDEN);
  self->whole = take (&next, N_HIDDEN * N_WHOLE);
  self->whole_bias = take (&next, N_WHOLE);
  self->points_bias = take (&next, 2);
  g_assert (next == end);
}

static const Weights *
get_weights (NetworkSize size)
{
  static Weights weights[N_NETWORK_SIZES];
  static gsize ready[N_NETWORK_SIZES];

  if (g_once_init_enter (&ready[size]))
    {
      if (size == NETWORK_LARGE)
        read_weights (&weights[size], go_large_weights, go_large_weights_end);
      else
        read_weights (&weights[size], go_weights, go_weights_end);
      weights[size].caution = size == NETWORK_LARGE ? LARGE_CAUTION : 0;
      g_once_init_leave (&ready[size], TRUE);
    }
  return &weights[size];
}

int
built_in_get_width (NetworkSize size)
{
  return (int) (size == NETWORK_LARGE ? go_large_weights : go_weights)->width;
}

/* By territory, the side to move is as likely as not to pay for one stone more than the other. */
float
built_in_get_komi (const State *state)
{
  return (state->color == WHITE ? state->stakes.komi : -state->stakes.komi)
         - (state->stakes.by_territory ? 0.5F : 0);
}

/* Sets @output to @bias, and adds what @matrix makes of the @trunk as a whole. */
static void
oversee (const Workspace *space, Image trunk, const float *matrix, const float *bias, int count,
         float *output)
{
  _Alignas(QP_ALIGNMENT) float pooled[3 * MAX_CHANNELS];

  memcpy (output, bias, (gsize) count * sizeof *output);
  if (matrix == NULL)
    return;
  space->kernels->pool (trunk, pooled);
  space->kernels->project (pooled, 3 * trunk.n_channels, matrix, count, output);
}

static void
run_block (const Workspace *space, const Block *block, Image trunk)
{
  _Alignas(QP_ALIGNMENT) float bias[MAX_CHANNELS];
  int width = trunk.n_channels;
  Image inner = workspace_view (space, space->images[1], width, TRUE);

  oversee (space, trunk, block->overview, block->biases[0], width, bias);
  space->kernels->convolve (&(Convolution){ trunk, width, block->filters[0], bias, NULL,
                                            space->images[1], space->scratch });
  space->kernels->convolve (&(Convolution){ inner, width, block->filters[1], block->biases[1],
                                            trunk.values, space->images[0], space->scratch });
}

static void
run_heads (const Workspace *space, const Weights *weights, Image trunk, float komi,
           Opinion *opinion)
{
  int n_points = qp_grid_count (space->grid);
  float hidden[N_HIDDEN], whole[N_WHOLE], spread;

  oversee (space, trunk, weights->hidden, weights->hidden_bias, N_HIDDEN, hidden);
  for (int i = 0; i < N_HIDDEN; i++)
    hidden[i] = fmaxf (hidden[i], 0);
  memcpy (whole, weights->whole_bias, sizeof whole);
  space->kernels->project (hidden, N_HIDDEN, weights->whole, N_WHOLE, whole);

  space->kernels->weigh (trunk, weights->policy, opinion->policy);
  space->kernels->weigh (trunk, weights->ownership, opinion->ownership);
  opinion->policy[n_points] = whole[WHOLE_PASS];
  opinion->lead = komi + 10 * whole[WHOLE_CORRECTION];
  for (int i = 0; i < n_points; i++)
    {
      opinion->policy[i] += weights->points_bias[0];
      opinion->ownership[i] =
        2 * logistic (2 * (opinion->ownership[i] + weights->points_bias[1])) - 1;
      opinion->lead += opinion->ownership[i];
    }
  opinion->doubt = 0.2F + 4 * softplus (whole[WHOLE_DOUBT]);
  spread = 0.3F + 4 * softplus (whole[WHOLE_SPREAD]);
  opinion->winrate = logistic (opinion->lead / hypotf (spread, weights->caution * opinion->doubt));
}

void
built_in_run (NetworkSize size, const Workspace *space, const guint32 *planes, float komi,
              Opinion *opinion)
{
  const Weights *weights = get_weights (size);
  Image trunk = workspace_view (space, space->images[0], weights->width, TRUE);

  space->kernels->embed (&weights->stem, space->grid, planes, weights->stem_bias, space->images[0]);
  for (guint i = 0; i < weights->n_blocks; i++)
    run_block (space, &weights->blocks[i], trunk);
  run_heads (space, weights, trunk, komi, opinion);
}
