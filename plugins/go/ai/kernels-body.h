/* The kernels, for vectors of LANES floats. NAME() sets their names apart, and FOR_TARGET marks
 * them. */

#ifndef KERNELS_SHARED
#define KERNELS_SHARED
_Alignas(QP_ALIGNMENT) static const float zeros[MAX_CHANNELS];

static inline float
get_floor (Image image)
{
  return image.rectified ? 0 : -G_MAXFLOAT;
}
#endif

#define Vector NAME (Vector)
#define Mask NAME (Mask)
#define INLINE FOR_TARGET G_ALWAYS_INLINE static inline

typedef float Vector __attribute__ ((vector_size (LANES * 4), may_alias));
typedef gint32 Mask __attribute__ ((vector_size (LANES * 4)));

INLINE Vector
NAME (load_above) (const float *place, float floor)
{
  Vector value = *(const Vector *) place;

  return (Vector) ((Mask) value & (value > floor));
}

INLINE Vector
NAME (larger) (Vector a, Vector b)
{
  Mask first = a > b;

  return (Vector) (((Mask) a & first) | ((Mask) b & ~first));
}

INLINE void
NAME (spread_line) (const Vector *in, Vector *out, gssize step)
{
  Vector a = in[4] - 4 * in[2], b = in[3] - 4 * in[1], c = in[4] - in[2], d = in[3] - in[1];

  out[0] = c + 4 * (in[0] - in[2]);
  out[step] = a + b;
  out[2 * step] = a - b;
  out[3 * step] = c + 2 * d;
  out[4 * step] = c - 2 * d;
  out[5 * step] = in[5] - in[3] - 4 * d;
}

INLINE void
NAME (gather_line) (const Vector *in, gssize step, Vector *out, gssize out_step)
{
  Vector a = in[step] + in[2 * step], b = in[step] - in[2 * step];
  Vector c = in[3 * step] + in[4 * step], d = in[3 * step] - in[4 * step];

  out[0] = in[0] + a + c;
  out[out_step] = b + 2 * d;
  out[2 * out_step] = a + 4 * c;
  out[3 * out_step] = b + 8 * d + in[5 * step];
}

/* Points at the @side × @side points from (@left, @top), and at zeros for those off the board. */
INLINE void
NAME (find_points) (const float *image, QpGrid grid, int n_channels, int left, int top, int side,
                    const float **points)
{
  for (int row = top; row < top + side; row++)
    for (int column = left; column < left + side; column++)
      *points++ =
        image != NULL && row >= 0 && row < grid.rows && column >= 0 && column < grid.columns
          ? image + (gssize) (row * grid.columns + column) * n_channels
          : zeros;
}

/* Leaves a matrix of tiles by inputs for each term, @pitch floats apart. */
FOR_TARGET static void
NAME (spread) (Image image, float *terms, gssize pitch)
{
  float floor = get_floor (image);

  for (int top = 0; top < image.grid.rows; top += TILE)
    for (int left = 0; left < image.grid.columns; left += TILE, terms += image.n_channels)
      {
        const float *points[N_TERMS];

        NAME (find_points)
        (image.values, image.grid, image.n_channels, left - 1, top - 1, SPAN, points);
        for (int channel = 0; channel < image.n_channels; channel += LANES)
          {
            Vector line[SPAN], half[SPAN][SPAN];

#pragma GCC unroll 12
            for (int column = 0; column < SPAN; column++)
              {
#pragma GCC unroll 12
                for (int row = 0; row < SPAN; row++)
                  line[row] = NAME (load_above) (points[row * SPAN + column] + channel, floor);
                NAME (spread_line) (line, &half[0][column], SPAN);
              }
            for (gssize row = 0; row < SPAN; row++)
              NAME (spread_line)
            (half[row], (Vector *) (terms + row * SPAN * pitch + channel), pitch / LANES);
          }
      }
}

FOR_TARGET static void
NAME (gather) (const Convolution *job, const float *terms, gssize pitch)
{
  _Alignas(QP_ALIGNMENT) float waste[MAX_CHANNELS];
  const float *biases = job->bias != NULL ? job->bias : zeros;
  QpGrid grid = job->input.grid;

  for (int top = 0; top < grid.rows; top += TILE)
    for (int left = 0; left < grid.columns; left += TILE, terms += job->n_outputs)
      {
        const float *residuals[TILE * TILE];
        float *points[TILE * TILE];

        NAME (find_points) (job->residual, grid, job->n_outputs, left, top, TILE, residuals);
        for (int i = 0; i < TILE * TILE; i++)
          {
            gssize row = top + i / TILE, column = left + i % TILE;

            points[i] = row < grid.rows && column < grid.columns
                          ? job->output + (row * grid.columns + column) * job->n_outputs
                          : waste;
          }
        for (int channel = 0; channel < job->n_outputs; channel += LANES)
          {
            Vector bias = *(const Vector *) (biases + channel), line[TILE], half[TILE][SPAN];

            for (gssize column = 0; column < SPAN; column++)
              NAME (gather_line)
            ((const Vector *) (terms + column * pitch + channel), SPAN * pitch / LANES,
             &half[0][column], SPAN);
#pragma GCC unroll 12
            for (int row = 0; row < TILE; row++)
              {
                NAME (gather_line) (half[row], 1, line, 1);
#pragma GCC unroll 12
                for (int i = 0; i < TILE; i++)
                  *(Vector *) (points[row * TILE + i] + channel) =
                    line[i] + bias + *(const Vector *) (residuals[row * TILE + i] + channel);
              }
          }
      }
}

/* Two matrices to multiply. The right one lies in panels. */
typedef struct
{
  const float *left, *right;
  const float *residual; /* to add, or NULL */
  float *out;
  gssize depth, n_columns;
} NAME (Product);

/* Keeps @n_vectors of each of @n_rows in registers. */
INLINE void
NAME (multiply_block) (NAME (Product) job, gssize top, gssize column, int n_rows, int n_vectors)
{
  const float *left = job.left + top * job.depth;
  const float *right = job.right + column / PANEL * job.depth * PANEL + column % PANEL;
  gssize corner = top * job.n_columns + column;
  Vector sums[SPAN][2] = { { { 0 } } };

#pragma GCC unroll 4
  for (gssize k = 0; k < job.depth; k++)
    {
      __builtin_prefetch (right + (job.depth * MAX (2 * LANES / PANEL, 1) + k) * PANEL);
#pragma GCC unroll 12
      for (gssize row = 0; row < n_rows; row++)
#pragma GCC unroll 12
        for (gssize i = 0; i < n_vectors; i++)
          sums[row][i] += left[row * job.depth + k]
                          * *(const Vector *) (right + (i * LANES / PANEL * job.depth + k) * PANEL
                                               + i * LANES % PANEL);
    }

#pragma GCC unroll 12
  for (gssize row = 0; row < n_rows; row++)
#pragma GCC unroll 12
    for (gssize i = 0; i < n_vectors; i++)
      {
        gssize place = corner + row * job.n_columns + i * LANES;

        if (job.residual != NULL)
          sums[row][i] += *(const Vector *) (job.residual + place);
        *(Vector *) (job.out + place) = sums[row][i];
      }
}

/* Five rows at a time suit 19×19, and with fours and sixes the other usual boards. */
INLINE void
NAME (multiply_strip) (NAME (Product) job, int top, int bottom, gssize column, int n_vectors)
{
  for (int row = top, count; row < bottom; row += count)
    {
      count = bottom - row;
      if (count == 6)
        NAME (multiply_block) (job, row, column, 6, n_vectors);
      else if (count >= 5 && count != 8)
        NAME (multiply_block) (job, row, column, count = 5, n_vectors);
      else if (count >= 4)
        NAME (multiply_block) (job, row, column, count = 4, n_vectors);
      else
        NAME (multiply_block) (job, row, column, count = 1, n_vectors);
    }
}

INLINE void
NAME (multiply) (NAME (Product) job, int top, int bottom)
{
  gssize column = 0;

  for (; column + 2L * LANES <= job.n_columns; column += 2L * LANES)
    NAME (multiply_strip) (job, top, bottom, column, 2);
  if (LANES == PANEL && column < job.n_columns)
    NAME (multiply_strip) (job, top, bottom, column, 1);
}

/* Each product is written over the term before it, which halves what the cache must hold. */
FOR_TARGET static void
NAME (convolve) (const Convolution *job)
{
  int n_tiles = count_tiles (job->input.grid);
  gssize depth = job->input.n_channels, pitch = n_tiles * MAX (depth, job->n_outputs);

  NAME (spread) (job->input, job->scratch + pitch, pitch);
  for (gssize term = 0; term < N_TERMS; term++)
    {
      float *out = job->scratch + term * pitch;
      NAME (Product)
      product = { out + pitch,   job->weights + term * depth * job->n_outputs, NULL, out, depth,
                  job->n_outputs };

      NAME (multiply) (product, 0, n_tiles);
    }
  NAME (gather) (job, job->scratch, pitch);
}

FOR_TARGET static void
NAME (combine) (const Convolution *job)
{
  enum
  {
    BAND = 60 /* points, which stay in the cache */
  };
  int n_points = qp_grid_count (job->input.grid);
  NAME (Product)
  product = { job->input.values, job->weights,          job->residual,
              job->output,       job->input.n_channels, job->n_outputs };

  for (int top = 0; top < n_points; top += BAND)
    NAME (multiply) (product, top, MIN (top + BAND, n_points));
}

FOR_TARGET static void
NAME (embed) (const Stem *stem, QpGrid grid, const guint32 *bits, const float *bias, float *output)
{
  int reach = stem->side / 2;

  for (int point = 0; point < qp_grid_count (grid); point++, output += stem->n_outputs)
    {
      const float *rows[MAX_STEM_SIDE * MAX_STEM_SIDE * 32];
      int y = point / grid.columns, x = point % grid.columns, n_rows = 0;

      for (int dy = MAX (-reach, -y); dy <= MIN (reach, grid.rows - 1 - y); dy++)
        for (int dx = MAX (-reach, -x); dx <= MIN (reach, grid.columns - 1 - x); dx++)
          {
            gssize first = (gssize) ((dy + reach) * stem->side + dx + reach) * stem->n_inputs;

            for (guint32 set = bits[point + dy * grid.columns + dx]; set != 0; set &= set - 1)
              rows[n_rows++] = stem->filters + (first + __builtin_ctz (set)) * stem->n_outputs;
          }
      for (int channel = 0; channel < stem->n_outputs; channel += PANEL)
        {
          Vector sums[PANEL / LANES];

          memcpy (sums, bias + channel, sizeof sums);
          for (int row = 0; row < n_rows; row++)
#pragma GCC unroll 16
            for (int i = 0; i < PANEL / LANES; i++)
              sums[i] += ((const Vector *) (rows[row] + channel))[i];
          memcpy (output + channel, sums, sizeof sums);
        }
    }
}

/* x tanh (log (1 + eˣ)), with eˣ as a power of two times a short series. */
INLINE Vector
NAME (mish) (Vector x)
{
  const float rounder = 12582912; /* a sum with this keeps a whole number in its low bits */
  Vector tame = -NAME (larger) (-NAME (larger) (x, (Vector){ 0 } - 30), (Vector){ 0 } - 15);
  Vector rounded = tame * (float) (1 / G_LN2) + rounder;
  Vector r = tame - (rounded - rounder) * (float) G_LN2;
  Vector series = 1 + r * (1 + r * (0.5F + r * (1 / 6.0F + r * (1 / 24.0F + r * (1 / 120.0F)))));
  Vector e = (Vector) ((Mask) series + ((Mask) rounded << 23)), n = e * (e + 2);

  return x * n / (n + 2);
}

FOR_TARGET static void
NAME (activate) (Image image, const float *scale, const float *shift, Activation activation,
                 float *output)
{
  const Vector *in = (const Vector *) image.values;
  Vector *out = (Vector *) output;

  for (int point = 0; point < qp_grid_count (image.grid); point++)
    for (int i = 0; i < image.n_channels / LANES; i++)
      {
        Vector x = *in++ * ((const Vector *) scale)[i] + ((const Vector *) shift)[i];

        *out++ = activation == ACTIVATION_RELU   ? (Vector) ((Mask) x & (x > 0))
                 : activation == ACTIVATION_MISH ? NAME (mish) (x)
                                                 : x;
      }
}

FOR_TARGET static void
NAME (pool) (Image image, float *pooled)
{
  gssize n_points = qp_grid_count (image.grid), n_vectors = image.n_channels / LANES;
  Vector *means = (Vector *) pooled, *peaks = means + 2 * n_vectors;
  float floor = get_floor (image);

  for (gssize i = 0; i < n_vectors; i++)
    means[i] = (Vector){ 0 }, peaks[i] = (Vector){ 0 } - G_MAXFLOAT;
  for (gssize point = 0; point < n_points; point++)
    for (gssize i = 0; i < n_vectors; i++)
      {
        Vector value = NAME (load_above) (image.values + (point * n_vectors + i) * LANES, floor);

        means[i] += value;
        peaks[i] = NAME (larger) (peaks[i], value);
      }
  for (gssize i = 0; i < n_vectors; i++)
    {
      means[i] /= (float) n_points;
      means[n_vectors + i] = means[i] * get_size_factor (image.grid);
    }
}

FOR_TARGET static void
NAME (weigh) (Image image, const float *weights, float *sums)
{
  float floor = get_floor (image);

  for (int point = 0; point < qp_grid_count (image.grid); point++)
    {
      Vector total = { 0 };
      float sum = 0;

      for (int i = 0; i < image.n_channels / LANES; i++, image.values += LANES)
        total += NAME (load_above) (image.values, floor) * ((const Vector *) weights)[i];
#pragma GCC unroll 16
      for (int i = 0; i < LANES; i++)
        sum += total[i];
      sums[point] = sum;
    }
}

FOR_TARGET static void
NAME (project) (const float *input, int n_inputs, const float *matrix, int n_outputs, float *output)
{
  typedef float Loose __attribute__ ((vector_size (LANES * 4), may_alias, aligned (4)));

  for (int k = 0, i; k < n_inputs; k++, matrix += n_outputs)
    {
      for (i = 0; i + LANES <= n_outputs; i += LANES)
        *(Loose *) (output + i) += input[k] * *(const Loose *) (matrix + i);
      for (; i < n_outputs; i++)
        output[i] += input[k] * matrix[i];
    }
}

static const Kernels NAME (kernels) = {
  NAME (embed), NAME (convolve), NAME (combine), NAME (activate),
  NAME (pool),  NAME (weigh),    NAME (project),
};
