#include "model.h"

#include <math.h>

#define POLICY_SHARE 0.08F /* of the gradient, against the score's */

typedef gint32 Mask __attribute__ ((vector_size (sizeof (Lanes))));
#define N_LANES (N_CHANNELS / LANE_WIDTH)

/* What one sample makes in each layer. Only the points in line with a stone are listed. */
typedef struct
{
  Lanes channels[N_POINTS][2 * N_LANES];
  _Alignas(QP_ALIGNMENT) float pool[N_INPUTS], middle[N_HIDDEN], hidden[N_HIDDEN],
    weighing[N_INPUTS];
  float odds[N_POINTS];
  guint32 windows[N_POINTS][4];
  int count;
  int best; /* its place in the list, or -1 */
} Pass;

typedef guint32 Windows[N_CELLS][4];

/* Those of an empty board. */
static const Windows *
get_bare_windows (int size)
{
  static Windows *boards[SIZE + 1];
  Field field;

  if (boards[size] != NULL)
    return boards[size];

  boards[size] = g_new0 (Windows, 1);
  field_init (&field, (QpGrid){ size, size }, RULE_FREESTYLE, NULL);
  for (int i = 0; i < size * size * 4; i++)
    (*boards[size])[field_cell (&field, i / 4)][i % 4] =
      0x10001U
      * (guint32) (i % 4 / 2 * N_SHORT_WINDOWS
                   + read_window (&field, field_cell (&field, i / 4), directions[i % 4],
                                  SHORT_REACH, FALSE));
  return boards[size];
}

static void
read_sample (Pass *pass, const Sample *sample)
{
  const Windows *bare = get_bare_windows (sample->size);
  int size = sample->size, n_points = size * size;
  int first = make_cell (-SHORT_REACH, -SHORT_REACH), end = make_cell (0, size + SHORT_REACH + 1);
  Windows windows;

  memset (windows[first], 0, sizeof *windows * (gsize) (end - first));
  for (int color, point = 0; point < n_points; point++)
    if ((color = sample_get_stone (sample, point)) != EMPTY)
#pragma GCC unroll 4
      for (int i = 0; i < 4; i++)
#pragma GCC unroll 9
        for (int offset = -SHORT_REACH; offset <= SHORT_REACH; offset++)
          if (offset != 0)
            windows[make_cell (point % size, point / size) - offset * directions[i]][i] +=
              (guint32) (color | other_color (color) << 16)
              * (guint32) weigh_stone (SHORT_REACH, offset, 1);

  pass->count = 0;
  pass->best = -1;
  for (int point = 0; point < n_points; point++)
    {
      int cell = make_cell (point % size, point / size);
      const guint32 *own = windows[cell];
      int listed =
        ((own[0] | own[1] | own[2] | own[3]) != 0) & (sample_get_stone (sample, point) == EMPTY);

      for (int i = 0; i < 4; i++)
        pass->windows[pass->count][i] = own[i] + (*bare)[cell][i];
      pass->best = point == sample->best && listed ? pass->count : pass->best;
      pass->count += listed;
    }
}

static inline gsize
get_row (const Pass *pass, int point, int direction, int lane)
{
  return (gsize) (guint16) (pass->windows[point][direction] >> lane / N_LANES * 16) * N_LANES
         + lane % N_LANES;
}

static inline void
run_layer (const float *restrict inputs, int n_inputs, const float *restrict weights,
           const float *restrict biases, float *restrict outputs, int n_outputs, float floor)
{
  Lanes sums[N_INPUTS / LANE_WIDTH];

  memcpy (sums, biases, sizeof (float) * (gsize) n_outputs);
  for (int i = 0; i < n_inputs; i++)
    for (int k = 0; k < n_outputs / LANE_WIDTH; k++)
      sums[k] += inputs[i] * ((const Lanes *) weights)[i * n_outputs / LANE_WIDTH + k];
  for (int k = 0; k < n_outputs; k++)
    outputs[k] = MAX (sums[k / LANE_WIDTH][k % LANE_WIDTH], floor);
}

/* Adds to the gradients of a layer's weights, its biases and its @inputs that are not at rest. */
static inline void
blame_layer (const float *restrict inputs, int n_inputs, const float *restrict weights,
             const float *restrict slopes, int n_outputs, float *restrict gradient,
             float *restrict input_slopes)
{
  for (int i = 0; i < n_inputs; i++)
    {
      float sum = 0;

      for (int k = 0; k < n_outputs; k++)
        {
          gradient[i * n_outputs + k] += inputs[i] * slopes[k];
          sum += weights[i * n_outputs + k] * slopes[k];
        }
      input_slopes[i] = inputs[i] > 0 ? input_slopes[i] + sum : 0;
    }
  for (int k = 0; k < n_outputs; k++)
    gradient[n_inputs * n_outputs + k] += slopes[k];
}

static void
pool_channels (const Model *self, Pass *pass)
{
  const Lanes *lines = (const Lanes *) self->lines;
  Lanes pool[2 * N_LANES] = { { 0 } };

  for (int point = 0; point < pass->count; point++)
#pragma GCC unroll 8
    for (int k = 0; k < 2 * N_LANES; k++)
      {
        Lanes sum = lines[get_row (pass, point, 0, k)] + lines[get_row (pass, point, 1, k)]
                    + lines[get_row (pass, point, 2, k)] + lines[get_row (pass, point, 3, k)];

        sum =
          (Lanes) (((Mask) sum & (sum > 0) & (sum < 1)) | ((Mask) ((Lanes){ 0 } + 1) & (sum >= 1)));
        pool[k] += pass->channels[point][k] = sum;
      }
  for (int k = 0; k < 2 * N_LANES; k++)
    ((Lanes *) pass->pool)[k] = pool[k] * POOL_SCALE;
}

/* Leaves in `odds` the slope of each point's rating. */
static void
rate_points (Pass *pass, Errors *errors)
{
  float top = -G_MAXFLOAT, total = 0;

  for (int point = 0; point < pass->count; point++)
    {
      float sum = 0;

      for (int k = 0; k < N_INPUTS; k++)
        sum += ((const float *) pass->channels[point])[k] * pass->weighing[k];
      pass->odds[point] = sum;
      top = MAX (top, sum);
    }
  errors->n_moves++;
  errors->n_guessed += pass->odds[pass->best] == top;
  errors->surprise += top - pass->odds[pass->best];
  for (int point = 0; point < pass->count; point++)
    total += pass->odds[point] = expf (MAX (pass->odds[point] - top, -30));
  errors->surprise += logf (total);
  for (int point = 0; point < pass->count; point++)
    pass->odds[point] *= POLICY_SHARE / total;
  pass->odds[pass->best] -= POLICY_SHARE;
}

static void
blame (const RealHead *head, const Pass *pass, float slope, RealHead *gradient, Lanes *lines)
{
  _Alignas(QP_ALIGNMENT) float pool[N_INPUTS] = { 0 }, middle[N_HIDDEN] = { 0 }, hidden[N_HIDDEN];
  Lanes weighing[2 * N_LANES] = { { 0 } };

  for (int point = 0; point < pass->count; point++)
    for (int k = 0; k < 2 * N_LANES; k++)
      weighing[k] += pass->odds[point] * pass->channels[point][k];
  gradient->score_bias += slope;
  for (int i = 0; i < N_HIDDEN; i++)
    {
      gradient->score[i] += slope * pass->hidden[i];
      hidden[i] = slope * head->score[i];
    }
  blame_layer (pass->hidden, N_HIDDEN, *head->policy, (const float *) weighing, N_INPUTS,
               (float *) &gradient->policy, hidden);
  blame_layer (pass->middle, N_HIDDEN, *head->second, hidden, N_HIDDEN, (float *) &gradient->second,
               middle);
  blame_layer (pass->pool, N_INPUTS, *head->first, middle, N_HIDDEN, (float *) &gradient->first,
               pool);

  for (int point = 0; point < pass->count; point++)
#pragma GCC unroll 8
    for (int k = 0; k < 2 * N_LANES; k++)
      {
        Lanes own = ((Lanes *) pool)[k] * POOL_SCALE
                    + pass->odds[point] * ((const Lanes *) pass->weighing)[k];

        own =
          (Lanes) ((Mask) own & (pass->channels[point][k] > 0) & (pass->channels[point][k] < 1));
        for (int i = 0; i < 4; i++)
          lines[get_row (pass, point, i, k)] += own;
      }
}

void
model_study (const Model *self, const Sample *sample, Errors *errors, Model *gradient)
{
  const RealHead *head = &self->heads[sample->head];
  float score = head->score_bias, slope;
  Pass pass;

  read_sample (&pass, sample);
  pool_channels (self, &pass);
  run_layer (pass.pool, N_INPUTS, *head->first, head->first_biases, pass.middle, N_HIDDEN, 0);
  run_layer (pass.middle, N_HIDDEN, *head->second, head->second_biases, pass.hidden, N_HIDDEN, 0);
  run_layer (pass.hidden, N_HIDDEN, *head->policy, head->policy_biases, pass.weighing, N_INPUTS,
             -G_MAXFLOAT);
  for (int i = 0; i < N_HIDDEN; i++)
    score += pass.hidden[i] * head->score[i];

  slope = 1 / (1 + expf (-CLAMP (score, -30, 30)))
          - CLAMP ((float) sample->outlook / G_MAXUINT16, 0.001F, 0.999F);
  errors->n_samples++;
  errors->squared_error += slope * slope;
  if (pass.best >= 0)
    rate_points (&pass, errors);
  else
    memset (pass.odds, 0, sizeof pass.odds);
  if (gradient != NULL)
    blame (head, &pass, slope, &gradient->heads[sample->head], (Lanes *) gradient->lines);
}

static gint16
round_weight (float weight)
{
  return (gint16) lrintf (CLAMP (weight * (1 << WEIGHT_SHIFT), -G_MAXINT16, G_MAXINT16));
}

/* Its biases follow a layer's weights. They gain the half that makes a shift round. */
static void
round_layer (gconstpointer layer, int n_inputs, int n_outputs, float scale, gpointer pairs,
             gint32 *biases)
{
  const float *weights = layer;

  for (int k = 0; k < n_outputs; k++)
    {
      for (int i = 0; i < n_inputs; i++)
        ((gint16 *) pairs)[(i / 2 * n_outputs + k) * 2 + i % 2] =
          round_weight (weights[i * n_outputs + k] * scale);
      biases[k] = (gint32) lrintf ((weights[n_inputs * n_outputs + k] * VALUE_ONE + 0.5F)
                                   * (1 << WEIGHT_SHIFT));
    }
}

void
model_round (const Model *self, Weights *weights)
{
  for (int i = 0; i < 2 * N_SHORT_WINDOWS; i++)
    for (int k = 0; k < N_CHANNELS; k++)
      weights->lines[i / N_SHORT_WINDOWS][i % N_SHORT_WINDOWS][k] =
        (gint16) lrintf (self->lines[i][k] * VALUE_ONE);

  for (int i = 0; i < N_HEADS; i++)
    {
      const RealHead *real = &self->heads[i];
      Head *head = &weights->heads[i];

      round_layer (&real->first, N_INPUTS, N_HIDDEN, POOL_SCALE, head->first, head->first_biases);
      round_layer (&real->second, N_HIDDEN, N_HIDDEN, 1, head->second, head->second_biases);
      round_layer (&real->policy, N_HIDDEN, N_INPUTS, 1, head->policy, head->policy_biases);
      for (int k = 0; k < N_HIDDEN; k++)
        head->score[k] = round_weight (real->score[k]);
      head->score_bias = (gint32) lrintf (real->score_bias * (VALUE_ONE << WEIGHT_SHIFT));
    }
}

static void
widen_layer (gpointer layer, int n_inputs, int n_outputs, float scale, gconstpointer pairs,
             const gint32 *biases)
{
  float *weights = layer;

  for (int k = 0; k < n_outputs; k++)
    {
      for (int i = 0; i < n_inputs; i++)
        {
          int weight = ((const gint16 *) pairs)[(i / 2 * n_outputs + k) * 2 + i % 2];

          weights[i * n_outputs + k] = (float) weight / (1 << WEIGHT_SHIFT) / scale;
        }
      weights[n_inputs * n_outputs + k] =
        ((float) biases[k] / (1 << WEIGHT_SHIFT) - 0.5F) / VALUE_ONE;
    }
}

/* The reverse of rounding. */
void
model_widen (Model *self, const Weights *weights)
{
  for (int kind = 0; kind < 2; kind++)
    for (int i = 0; i < N_SHORT_WINDOWS; i++)
      for (int k = 0; k < N_CHANNELS; k++)
        self->lines[kind * N_SHORT_WINDOWS + i][k] = (float) weights->lines[kind][i][k] / VALUE_ONE;

  for (int i = 0; i < N_HEADS; i++)
    {
      RealHead *real = &self->heads[i];
      const Head *head = &weights->heads[i];

      widen_layer (&real->first, N_INPUTS, N_HIDDEN, POOL_SCALE, head->first, head->first_biases);
      widen_layer (&real->second, N_HIDDEN, N_HIDDEN, 1, head->second, head->second_biases);
      widen_layer (&real->policy, N_HIDDEN, N_INPUTS, 1, head->policy, head->policy_biases);
      for (int k = 0; k < N_HIDDEN; k++)
        real->score[k] = (float) head->score[k] / (1 << WEIGHT_SHIFT);
      real->score_bias = (float) head->score_bias / (VALUE_ONE << WEIGHT_SHIFT);
    }
}
