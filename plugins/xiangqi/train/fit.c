/* Fits the network to scored positions, by Adam, and rounds it to the engine's integers.
 * Each feature's weights are the sum of its own and of a part that all the general's homes share,
 * so that the rare homes learn from the common one. */
#include "ai/theory.h"
#include "train.h"

#define BATCH 4096
#define HELD_OUT 100000 /* the last samples of the last file */

/* How hard weights are drawn towards the anchor, for a million samples. The more samples, the less.
 * A network that is fitted again is its own anchor, and so keeps what earlier samples taught it. */
#define OWN_DECAY 12.0F
#define SHARED_DECAY 1.4F
#define REFIT_PULL 8.0F /* times as hard */

#define MAX_OUTPUT_WEIGHT (127.0F / OUTPUT_ONE)

#define N_LANES (N_HIDDEN / LANE_WIDTH)

typedef struct
{
  float features[N_FEATURES][N_HIDDEN];
  float shared[N_PLACEMENTS][N_HIDDEN];
  float hidden_biases[N_HIDDEN];
  float outputs[N_PHASES][2][N_HIDDEN];
  float output_biases[16];
} Model;

typedef struct
{
  Model model, gradient, mean, variance;
  Model anchor;                     /* all zeros for a new network */
  float sums[N_FEATURES][N_HIDDEN]; /* own and shared */
  float hindsight;
  int n_steps;
} Trainer;

typedef struct
{
  int features[2][N_POINTS];
  int count;
  int material;
} Inputs;

static void
read_inputs (Inputs *self, const Sample *sample, gboolean mirrored)
{
  int pieces[N_POINTS + 1], squares[N_POINTS + 1], views[2] = { 0 }, count = 0;

  for (int row = 0; row < N_RANKS; row++)
    for (int file = 0; file < N_FILES; file++)
      {
        pieces[count] = sample_get_piece (sample, row * N_FILES + file);
        squares[count] = make_square (mirrored ? N_FILES - 1 - file : file, N_RANKS - 1 - row);
        count += pieces[count] != EMPTY;
      }

  self->count = count;
  self->material = 0;
  for (int i = 0; i < count; i++)
    {
      self->material +=
        piece_values[type_of (pieces[i])] * (side_of (pieces[i]) == QP_SIDE_FIRST ? 1 : -1);
      if (type_of (pieces[i]) == GENERAL)
        views[side_of (pieces[i])] = get_view (side_of (pieces[i]), squares[i]);
    }
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    for (int i = 0; i < count; i++)
      self->features[side][i] = get_feature (side, views[side], pieces[i], squares[i]);
}

/* The engine keeps only a share of a lead in a drawish ending, so the network need not learn to. */
static float
find_kept_share (const Sample *sample, const Inputs *inputs, float score)
{
  Board board;

  if (inputs->count > ENDING_PIECES)
    return 1;
  sample_to_board (sample, &board);
  return (float) find_lead_share (&board, score > 0 ? QP_SIDE_FIRST : QP_SIDE_SECOND) / WHOLE_LEAD;
}

static float
run_forward (const Trainer *self, const Inputs *inputs, int side, float *restrict hidden)
{
  const float *outputs = self->model.outputs[get_phase (inputs->count)][side];
  Lanes sums[N_LANES];
  float output = 0;

  memcpy (sums, self->model.hidden_biases, sizeof sums);
  for (int i = 0; i < inputs->count; i++)
#pragma GCC unroll 32
    for (int k = 0; k < N_LANES; k++)
      sums[k] += ((const Lanes *) self->sums[inputs->features[side][i]])[k];
  memcpy (hidden, sums, sizeof sums);
  for (int k = 0; k < N_HIDDEN; k++)
    {
      hidden[k] = MIN (MAX (hidden[k], 0), 1);
      output += hidden[k] * hidden[k] * outputs[k];
    }
  return output;
}

static void
run_backward (Trainer *restrict self, const Inputs *inputs, int side, const float *restrict hidden,
              float slope)
{
  int phase = get_phase (inputs->count);
  float slopes[N_HIDDEN];
  Lanes lanes[N_LANES];

  for (int k = 0; k < N_HIDDEN; k++)
    {
      self->gradient.outputs[phase][side][k] += slope * hidden[k] * hidden[k];
      slopes[k] = (hidden[k] < 1 ? 2 * slope * hidden[k] : 0) * self->model.outputs[phase][side][k];
      self->gradient.hidden_biases[k] += slopes[k];
    }
  memcpy (lanes, slopes, sizeof lanes);
  for (int i = 0; i < inputs->count; i++)
    {
      Lanes *row = (Lanes *) self->gradient.features[inputs->features[side][i]];

#pragma GCC unroll 32
      for (int k = 0; k < N_LANES; k++)
        row[k] += lanes[k];
    }
}

/* Returns the square of the error. */
static float
study (Trainer *self, const Sample *sample, gboolean mirrored, gboolean learn)
{
  float target = (1 - self->hindsight) * to_odds (sample->score)
                 + self->hindsight * (float) sample->outlook / G_MAXUINT16;
  float hidden[2][N_HIDDEN], output, score, kept, odds, slope;
  Inputs inputs;

  read_inputs (&inputs, sample, mirrored);
  output = run_forward (self, &inputs, RED, hidden[RED])
           + run_forward (self, &inputs, BLACK, hidden[BLACK])
           + self->model.output_biases[get_phase (inputs.count)];
  score = output * OUTPUT_SCALE + (float) inputs.material;
  kept = find_kept_share (sample, &inputs, score);
  odds = to_odds (kept * score);
  slope = (odds - target) * odds * (1 - odds) * kept;

  for (int side = RED; learn && side <= BLACK; side++)
    run_backward (self, &inputs, side, hidden[side], slope);
  if (learn)
    self->gradient.output_biases[get_phase (inputs.count)] += slope;
  return (odds - target) * (odds - target);
}

static void
add_up (Trainer *self)
{
  for (int i = 0; i < N_FEATURES; i++)
    for (int k = 0; k < N_HIDDEN; k++)
      self->sums[i][k] = self->model.features[i][k] + self->model.shared[i % N_PLACEMENTS][k];
}

static void
take_step (Trainer *self, float rate, float pull)
{
  float *restrict model = (float *) &self->model, *restrict gradient = (float *) &self->gradient;
  float *restrict mean = (float *) &self->mean, *restrict variance = (float *) &self->variance;
  const float *restrict anchor = (float *) &self->anchor;
  float *outputs = &self->model.outputs[0][0][0];

  for (int i = 0; i < N_FEATURES; i++)
    for (int k = 0; k < N_HIDDEN; k++)
      self->gradient.shared[i % N_PLACEMENTS][k] += self->gradient.features[i][k];

  rate *= sqrtf (1 - powf (0.999F, (float) ++self->n_steps));
  for (gsize i = 0; i < sizeof (Model) / sizeof (float); i++)
    {
      float decay = (i < N_FEATURES * N_HIDDEN ? OWN_DECAY : SHARED_DECAY) * pull;

      mean[i] += 0.1F * (gradient[i] - mean[i]);
      variance[i] += 0.001F * (gradient[i] * gradient[i] - variance[i]);
      model[i] -= rate * (mean[i] / (sqrtf (variance[i]) + 1e-3F) + decay * (model[i] - anchor[i]));
      gradient[i] = 0;
    }
  for (int i = 0; i < N_PHASES * 2 * N_HIDDEN; i++)
    outputs[i] = CLAMP (outputs[i], -MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT);
  add_up (self);
}

static void
start_afresh (Model *model, QpRandom *random)
{
  for (int k = 0; k < N_HIDDEN; k++)
    {
      float output = (float) (qp_random_unit (random) - 0.5) / 5;

      model->hidden_biases[k] = 0.1F;
      for (int i = 0; i < N_PLACEMENTS; i++)
        model->shared[i][k] = (float) (qp_random_unit (random) - 0.5) / 10;
      for (int i = 0; i < N_PHASES; i++)
        for (int side = RED; side <= BLACK; side++)
          model->outputs[i][side][k] = side == BLACK ? -output : output;
    }
}

/* The general's first home is the common one. */
static void
start_from (Model *model, const Weights *weights)
{
  for (int k = 0; k < N_HIDDEN; k++)
    {
      model->hidden_biases[k] = (float) weights->hidden_biases[k] / HIDDEN_ONE;
      for (int i = 0; i < N_PLACEMENTS; i++)
        model->shared[i][k] = (float) weights->features[i][k] / HIDDEN_ONE;
      for (int i = 0; i < N_FEATURES; i++)
        model->features[i][k] =
          (float) weights->features[i][k] / HIDDEN_ONE - model->shared[i % N_PLACEMENTS][k];
      for (int i = 0; i < N_PHASES; i++)
        for (int side = RED; side <= BLACK; side++)
          model->outputs[i][side][k] = (float) weights->outputs[i][side][k] / OUTPUT_ONE;
    }
  for (int i = 0; i < N_PHASES; i++)
    model->output_biases[i] = (float) weights->output_biases[i] / (HIDDEN_ONE * OUTPUT_ONE);
}

static void
write_weights (const Trainer *self)
{
  static Weights weights;

  for (int k = 0; k < N_HIDDEN; k++)
    {
      weights.hidden_biases[k] = (gint16) lrintf (self->model.hidden_biases[k] * HIDDEN_ONE);
      for (int i = 0; i < N_FEATURES; i++)
        weights.features[i][k] = (gint16) lrintf (self->sums[i][k] * HIDDEN_ONE);
      for (int i = 0; i < N_PHASES; i++)
        for (int side = RED; side <= BLACK; side++)
          weights.outputs[i][side][k] =
            (gint16) lrintf (self->model.outputs[i][side][k] * OUTPUT_ONE);
    }
  for (int i = 0; i < N_PHASES; i++)
    weights.output_biases[i] =
      (gint32) lrintf (self->model.output_biases[i] * HIDDEN_ONE * OUTPUT_ONE);
  write_items (&weights, sizeof weights, 1);
}

static double
measure (Trainer *self, const Sample *samples, int count)
{
  double sum = 0;

  for (int i = 0; i < count; i++)
    sum += study (self, &samples[i], FALSE, FALSE);
  return sqrt (sum / count);
}

/* Samples are drawn by lot, and the rate falls in a straight line to nothing. */
void
run_fit (char **arguments)
{
  static _Alignas(QP_ALIGNMENT) Trainer trainer;
  g_autoptr (GArray) all = read_items (arguments + 4, sizeof (Sample));
  const Sample *samples = (const Sample *) all->data;
  int n_held = MIN (HELD_OUT, (int) (all->len + 9) / 10), count = (int) all->len - n_held;
  int n_steps = (int) (read_number (arguments[1]) * count / BATCH);
  float rate = (float) read_number (arguments[2]), pull = 1e6F / (float) count;
  QpRandom random = { 1 };
  int picks[BATCH + 8] = { 0 };

  trainer.hindsight = (float) read_number (arguments[3]);
  if (g_str_equal (arguments[0], "-"))
    start_afresh (&trainer.model, &random);
  else
    {
      start_from (&trainer.model, map_file (arguments[0], sizeof (Weights), &(gsize){ 0 }));
      trainer.anchor = trainer.model;
      pull *= REFIT_PULL;
    }
  add_up (&trainer);

  for (int step = 0; step <= n_steps; step++)
    {
      if (step % MAX (n_steps / 4, 1) == 0 || step == n_steps)
        g_printerr ("step %d of %d: error %.5f on samples that it learns from, %.5f held out\n",
                    step, n_steps,
                    measure (&trainer, samples + count - MIN (n_held, count), MIN (n_held, count)),
                    measure (&trainer, samples + count, n_held));
      for (int i = 0; i < BATCH; i++)
        picks[i] = qp_random_below (&random, count);
      for (int i = 0; i < BATCH; i++)
        {
          __builtin_prefetch (&samples[picks[i + 8]].cells);
          __builtin_prefetch (&samples[picks[i + 8]].score);
          study (&trainer, &samples[picks[i]], i % 2, TRUE);
        }
      take_step (&trainer, rate * (float) (n_steps - step) / (float) MAX (n_steps, 1), pull);
    }
  write_weights (&trainer);
}
