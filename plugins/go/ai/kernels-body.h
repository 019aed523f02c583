/* The kernels, for vectors of LANES floats. NAME() sets their names apart, FOR_TARGET marks them,
 * and a product keeps ABREAST vectors of each of a few rows in registers. */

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
  _Alignas(QP_ALIGNMENT) static const float zeros[MAX_CHANNELS];

  for (int row = top; row < top + side; row++)
    for (int column = left; column < left + side; column++)
      *points++ =
        image != NULL && row >= 0 && row < grid.rows && column >= 0 && column < grid.columns
          ? image + (gssize) (row * grid.columns + column) * n_channels
          : zeros;
}

/* Leaves a matrix of tiles by inputs for each term, @pitch floats apart. */
FOR_TARGET static void
NAME (spread) (const Convolution *job, float *terms, gssize pitch)
{
  float floor = job->rectifies ? 0 : -G_MAXFLOAT;

  for (int top = 0; top < job->grid.rows; top += TILE)
    for (int left = 0; left < job->grid.columns; left += TILE, terms += job->n_inputs)
      {
        const float *points[N_TERMS];

        NAME (find_points) (job->input, job->grid, job->n_inputs, left - 1, top - 1, SPAN, points);
        for (int channel = 0; channel < job->n_inputs; channel += LANES)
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
  QpGrid grid = job->grid;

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
            Vector bias = *(const Vector *) (job->bias + channel), line[TILE], half[TILE][SPAN];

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

/* ABREAST vectors of @n_rows of a product. @right is at their first, in panels. */
INLINE void
NAME (multiply_rows) (const float *left, const float *right, float *out, gssize depth, gssize pitch,
                      int n_rows)
{
  Vector sums[SPAN][ABREAST] = { { { 0 } } };

#pragma GCC unroll 4
  for (gssize k = 0; k < depth; k++)
    {
      __builtin_prefetch (right + (depth * MAX (ABREAST * LANES / PANEL, 1) + k) * PANEL);
#pragma GCC unroll 12
      for (gssize row = 0; row < n_rows; row++)
#pragma GCC unroll 12
        for (gssize i = 0; i < ABREAST; i++)
          sums[row][i] += left[row * depth + k]
                          * *(const Vector *) (right + (i * LANES / PANEL * depth + k) * PANEL
                                               + i * LANES % PANEL);
    }

#pragma GCC unroll 12
  for (gssize row = 0; row < n_rows; row++)
#pragma GCC unroll 12
    for (gssize i = 0; i < ABREAST; i++)
      ((Vector *) (out + row * pitch))[i] = sums[row][i];
}

/* Five rows at a time suit 19×19, and with fours and sixes the other usual boards. */
INLINE void
NAME (multiply) (const float *left, const float *right, float *out, int n_rows, gssize depth,
                 gssize n_columns)
{
  for (gssize column = 0; column < n_columns; column += (gssize) ABREAST * LANES)
    for (int row = 0, count; row < n_rows; row += count)
      {
        const float *from = left + row * depth;
        const float *panel = right + column / PANEL * depth * PANEL + column % PANEL;
        float *to = out + row * n_columns + column;

        count = n_rows - row;
        if (count == 6)
          NAME (multiply_rows) (from, panel, to, depth, n_columns, 6);
        else if (count >= 5)
          NAME (multiply_rows) (from, panel, to, depth, n_columns, count = 5);
        else if (count == 4)
          NAME (multiply_rows) (from, panel, to, depth, n_columns, 4);
        else
          NAME (multiply_rows) (from, panel, to, depth, n_columns, count = 1);
      }
}

/* Each product is written over the term before it, which halves what the cache must hold. */
FOR_TARGET static void
NAME (convolve) (const Convolution *job)
{
  int n_tiles = count_tiles (job->grid);
  gssize pitch = (gssize) n_tiles * MAX (job->n_inputs, job->n_outputs);

  NAME (spread) (job, job->scratch + pitch, pitch);
  for (gssize term = 0; term < N_TERMS; term++)
    {
      const float *weights = job->weights + term * job->n_inputs * job->n_outputs;
      float *out = job->scratch + term * pitch;

      if (job->n_inputs == WIDTH)
        NAME (multiply) (out + pitch, weights, out, n_tiles, WIDTH, job->n_outputs);
      else
        NAME (multiply) (out + pitch, weights, out, n_tiles, job->n_inputs, job->n_outputs);
    }
  NAME (gather) (job, job->scratch, pitch);
}

FOR_TARGET static void
NAME (pool) (const float *image, int n_points, float *sums)
{
  Vector totals[WIDTH / LANES] = { { 0 } };

  for (int point = 0; point < n_points; point++)
#pragma GCC unroll 12
    for (int i = 0; i < WIDTH / LANES; i++, image += LANES)
      totals[i] += NAME (load_above) (image, 0);
  memcpy (sums, totals, sizeof totals);
}

FOR_TARGET static void
NAME (weigh) (const float *image, int n_points, const float *weights, float *sums)
{
  for (int point = 0; point < n_points; point++)
    {
      Vector total = { 0 };
      float sum = 0;

#pragma GCC unroll 12
      for (int i = 0; i < WIDTH / LANES; i++, image += LANES)
        total += NAME (load_above) (image, 0) * ((const Vector *) weights)[i];
#pragma GCC unroll 12
      for (int i = 0; i < LANES; i++)
        sum += total[i];
      sums[point] = sum;
    }
}

static const Kernels NAME (kernels) = { NAME (convolve), NAME (pool), NAME (weigh) };
