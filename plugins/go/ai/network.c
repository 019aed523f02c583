#include "network.h"

#include <math.h>
#include <qp-embed.h>

QP_EMBED (Weights, go_weights, WEIGHTS_FILE);

typedef struct
{
  _Alignas(QP_ALIGNMENT) float stem[N_TERMS * N_PLANES * WIDTH];
  float trunk[2 * N_BLOCKS][N_TERMS * WIDTH * WIDTH];
} Terms;

enum
{
  MAX_TILES = (MAX_SIZE + TILE - 1) / TILE * ((MAX_SIZE + TILE - 1) / TILE)
};

struct Network
{
  _Alignas(QP_ALIGNMENT) float trunk[MAX_POINTS * WIDTH];
  float inner[MAX_POINTS * WIDTH];
  float scratch[(N_TERMS + 1) * MAX_TILES * WIDTH];
  const Kernels *kernels;
  const Terms *terms;
  QpGrid grid;
};

static void
spread_kernel (const float *kernel, gssize n_inputs, float *terms)
{
  static const float line[SPAN][3] = { { 6, 0, 0 }, { -4, -4, -4 }, { -4, 4, -4 },
                                       { 1, 2, 4 }, { 1, -2, 4 },   { 0, 0, 24 } };

  for (int term = 0; term < N_TERMS; term++)
    for (gssize panel = 0; panel < WIDTH; panel += PANEL)
      for (gssize input = 0; input < n_inputs; input++, terms += PANEL)
        {
          float sums[PANEL] = { 0 };

          for (gssize tap = 0; tap < 9; tap++)
            for (int i = 0; i < PANEL; i++)
              sums[i] += line[term / SPAN][tap / 3] * line[term % SPAN][tap % 3] * (1 / 576.0F)
                         * kernel[(tap * n_inputs + input) * WIDTH + panel + i];
          memcpy (terms, sums, sizeof sums);
        }
}

static const Terms *
get_terms (void)
{
  static Terms terms;
  static gsize ready;

  if (g_once_init_enter (&ready))
    {
      g_assert ((const char *) go_weights_end - (const char *) go_weights == sizeof (Weights));
      spread_kernel (go_weights->stem, N_PLANES, terms.stem);
      for (int i = 0; i < 2 * N_BLOCKS; i++)
        spread_kernel (go_weights->trunk[i], WIDTH, terms.trunk[i]);
      g_once_init_leave (&ready, TRUE);
    }
  return &terms;
}

Network *
network_new (QpCpuLevel level)
{
  Network *self = g_aligned_alloc (1, sizeof *self, QP_ALIGNMENT);

  self->kernels = kernels_get (level);
  self->terms = get_terms ();
  return self;
}

void
network_free (Network *self)
{
  g_aligned_free (self);
}

static float
dot (const float *a, const float *b, int count)
{
  float sums[4] = { 0 };

  for (int i = 0; i < count; i += 4)
    for (int k = 0; k < 4; k++)
      sums[k] += a[i + k] * b[i + k];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

/* Each channel's mean, and the same scaled by how large the board is. */
static void
pool (const Network *self, float pooled[2 * WIDTH])
{
  float n_points = (float) qp_grid_count (self->grid);

  self->kernels->pool (self->trunk, qp_grid_count (self->grid), pooled);
  for (int i = 0; i < WIDTH; i++)
    {
      pooled[i] /= n_points;
      pooled[WIDTH + i] = pooled[i] * (sqrtf (n_points) - 14) / 10;
    }
}

static void
run_block (Network *self, gssize block)
{
  _Alignas(QP_ALIGNMENT) float bias[WIDTH];
  float pooled[2 * WIDTH];

  memcpy (bias, go_weights->biases[1 + 2 * block], sizeof bias);
  if (block == 2 || block == 4)
    {
      pool (self, pooled);
      for (int i = 0; i < WIDTH; i++)
        bias[i] += dot (go_weights->overviews[block == 4][i], pooled, 2 * WIDTH);
    }
  self->kernels->convolve (&(Convolution){ self->grid, WIDTH, WIDTH, TRUE,
                                           self->terms->trunk[2 * block], bias, self->trunk, NULL,
                                           self->inner, self->scratch });
  self->kernels->convolve (&(Convolution){
    self->grid, WIDTH, WIDTH, TRUE, self->terms->trunk[2 * block + 1],
    go_weights->biases[2 + 2 * block], self->inner, self->trunk, self->trunk, self->scratch });
}

static void
run_heads (const Network *self, Opinion *opinion)
{
  const Weights *weights = go_weights;
  int n_points = qp_grid_count (self->grid);
  float pooled[2 * WIDTH], hidden[N_HIDDEN], whole[3];

  pool (self, pooled);
  for (int i = 0; i < N_HIDDEN; i++)
    hidden[i] = fmaxf (dot (weights->hidden[i], pooled, 2 * WIDTH) + weights->hidden_bias[i], 0);
  for (int i = 0; i < 3; i++)
    whole[i] = dot (weights->whole[i], hidden, N_HIDDEN) + weights->whole_bias[i];
  opinion->policy[n_points] = whole[0];
  opinion->lead = 10 * whole[1];
  opinion->spread = 0.3F + 4 * (fmaxf (whole[2], 0) + log1pf (expf (-fabsf (whole[2]))));

  self->kernels->weigh (self->trunk, n_points, weights->points[0], opinion->policy);
  self->kernels->weigh (self->trunk, n_points, weights->points[1], opinion->ownership);
  for (int i = 0; i < n_points; i++)
    {
      opinion->policy[i] += weights->points_bias[0];
      opinion->ownership[i] =
        1 - 2 / (1 + expf (2 * (opinion->ownership[i] + weights->points_bias[1])));
      opinion->lead += opinion->ownership[i];
    }
}

void
network_run (Network *self, QpGrid grid, const guint32 *planes, Opinion *opinion)
{
  self->grid = grid;
  for (int point = 0; point < qp_grid_count (grid); point++)
#pragma GCC unroll 32
    for (int i = 0; i < N_PLANES; i++)
      self->inner[point * N_PLANES + i] = (float) ((planes[point] & 1U << i) != 0);

  self->kernels->convolve (&(Convolution){ grid, N_PLANES, WIDTH, FALSE, self->terms->stem,
                                           go_weights->biases[0], self->inner, NULL, self->trunk,
                                           self->scratch });
  for (int block = 0; block < N_BLOCKS; block++)
    run_block (self, block);
  run_heads (self, opinion);
}

void
network_judge (Network *self, const State *state, int symmetry, Opinion *opinion)
{
  QpGrid grid = state->goban.grid;
  int n_points = qp_grid_count (grid);
  guint32 planes[MAX_POINTS], turned[MAX_POINTS] = { 0 };
  int places[MAX_POINTS];
  Opinion seen;

  fill_planes (state, planes);
  for (int point = 0; point < n_points; point++)
    {
      int column = symmetry & 1 ? grid.columns - 1 - point % grid.columns : point % grid.columns;
      int row = symmetry & 2 ? grid.rows - 1 - point / grid.columns : point / grid.columns;

      places[point] = symmetry & 4 ? column * grid.rows + row : row * grid.columns + column;
      turned[places[point]] = planes[point];
    }

  network_run (self, symmetry & 4 ? (QpGrid){ grid.rows, grid.columns } : grid, turned, &seen);
  for (int point = 0; point < n_points; point++)
    {
      opinion->policy[point] = seen.policy[places[point]];
      opinion->ownership[point] = seen.ownership[places[point]];
    }
  opinion->policy[n_points] = seen.policy[n_points];
  opinion->lead = seen.lead;
  opinion->spread = seen.spread;
}
