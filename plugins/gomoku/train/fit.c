/* Fits the network to samples, by Adam. A window's row is the sum of parts that it shares with
 * others, so that rare windows learn from common ones; and the heads share a part too. */
#include "model.h"

#include <math.h>

#define BATCH 2048
#define HELD_OUT 20000 /* the last samples of the last file */
#define HEAD_SIZE (sizeof (RealHead) / sizeof (float))

/* A network that is fitted again is its own anchor, and so keeps what earlier samples taught it. */
#define REFIT_PULL 8.0F /* times as hard as a new one is drawn towards nothing */

enum
{
  N_INNER_HALVES = 40, /* that reach three points */
  N_SHARES = 4,
  SHARING_ROUNDS = 60,

  /* Where the parts begin: a window's own, for either kind of line; that of its inner points; and
   * that of its patterns, for both kinds and for each. */
  INNER_PARTS = N_SHORT_WINDOWS,
  PATTERN_PARTS = INNER_PARTS + 2 * N_INNER_HALVES * N_INNER_HALVES,
  N_PARTS = PATTERN_PARTS + 3 * 256,
};

typedef struct
{
  float parts[N_PARTS][N_CHANNELS];
  float heads[N_HEADS + 1][HEAD_SIZE];
} Parameters;

typedef struct
{
  Parameters parameters, gradient, mean, variance;
  Parameters anchor;
  Model model, model_gradient;
  int shares[2 * N_SHORT_WINDOWS][N_SHARES];
  int n_steps;
  float pull;
} Trainer;

/* Returns the half of the nearest three points, and counts the stones of all four. */
static int
shorten (int half, int *n_stones)
{
  guint8 colors[SHORT_REACH];
  int length = 0, digits = 0;

  spell_half (half, SHORT_REACH, colors);
  for (int i = 0; i < SHORT_REACH; i++)
    *n_stones += colors[i] == BLACK || colors[i] == WHITE;
  for (; length < 3 && colors[length] != WALL; length++)
    digits += powers_of_three[length] * colors[length];
  return count_halves (length - 1) + digits;
}

/* A window shares all with its mirror image. One with no stone has no parts. */
static void
share_out (Trainer *self)
{
  for (int i = 0; i < 2 * N_SHORT_WINDOWS; i++)
    {
      int kind = i / N_SHORT_WINDOWS, window = i % N_SHORT_WINDOWS, n_stones = 0;
      int before = window / N_SHORT_HALVES, after = window % N_SHORT_HALVES;
      int inner[] = { shorten (before, &n_stones), shorten (after, &n_stones) };
      int patterns = patterns_get (RULE_FREESTYLE)->windows[window];

      self->shares[i][0] =
        n_stones > 0 ? MIN (before, after) * N_SHORT_HALVES + MAX (before, after) : -1;
      self->shares[i][1] = INNER_PARTS
                           + (kind * N_INNER_HALVES + MIN (inner[0], inner[1])) * N_INNER_HALVES
                           + MAX (inner[0], inner[1]);
      self->shares[i][2] = PATTERN_PARTS + (kind + 1) * 256 + patterns;
      self->shares[i][3] = PATTERN_PARTS + patterns;
    }
}

static void
add_up (Trainer *restrict self)
{
  for (int i = 0; i < 2 * N_SHORT_WINDOWS; i++)
    if (self->shares[i][0] >= 0)
      {
        float sum[N_CHANNELS] = { 0 };

        for (int share = 0; share < N_SHARES; share++)
          for (int k = 0; k < N_CHANNELS; k++)
            sum[k] += self->parameters.parts[self->shares[i][share]][k];
        memcpy (self->model.lines[i], sum, sizeof sum);
      }
  for (int i = 0; i < N_HEADS; i++)
    for (gsize k = 0; k < HEAD_SIZE; k++)
      ((float *) &self->model.heads[i])[k] =
        self->parameters.heads[i][k] + self->parameters.heads[N_HEADS][k];
}

static void
hand_down (Trainer *restrict self)
{
  for (int i = 0; i < 2 * N_SHORT_WINDOWS; i++)
    for (int share = 0; share < N_SHARES && self->shares[i][0] >= 0; share++)
      {
        float *restrict part = self->gradient.parts[self->shares[i][share]];

        for (int k = 0; k < N_CHANNELS; k++)
          part[k] += self->model_gradient.lines[i][k];
      }
  for (int i = 0; i < N_HEADS; i++)
    for (gsize k = 0; k < HEAD_SIZE; k++)
      self->gradient.heads[N_HEADS][k] += self->gradient.heads[i][k] =
        ((float *) &self->model_gradient.heads[i])[k];
  memset (&self->model_gradient, 0, sizeof self->model_gradient);
}

/* Moves the parameters from @first up to @end. */
static void
descend (Trainer *self, gsize first, gsize end, float rate, float decay)
{
  float *restrict value = (float *) &self->parameters, *restrict gradient =
                                                         (float *) &self->gradient;
  float *restrict mean = (float *) &self->mean, *restrict variance = (float *) &self->variance;
  const float *restrict anchor = (float *) &self->anchor;

  for (gsize i = first; i < end; i++)
    {
      mean[i] += 0.1F * (gradient[i] - mean[i]);
      variance[i] += 0.002F * (gradient[i] * gradient[i] - variance[i]);
      value[i] -=
        rate
        * (mean[i] / (sqrtf (variance[i]) + 0.02F) + self->pull * decay * (value[i] - anchor[i]));
      gradient[i] = 0;
    }
}

/* What only one window or one head has moves less, and is drawn back harder. */
static void
take_step (Trainer *self, float rate)
{
  gsize own_heads = N_PARTS * N_CHANNELS, shared_head = own_heads + N_HEADS * HEAD_SIZE;

  hand_down (self);
  self->n_steps++;
  rate *= sqrtf (1 - powf (0.998F, (float) self->n_steps)) * MIN ((float) self->n_steps / 30, 1);
  descend (self, 0, INNER_PARTS * N_CHANNELS, rate / 2, 0.5F);
  descend (self, INNER_PARTS * N_CHANNELS, own_heads, rate / 2, 0.05F);
  descend (self, own_heads, shared_head, rate / 3, 0.5F);
  descend (self, shared_head, shared_head + HEAD_SIZE, rate, 0.02F);
  add_up (self);
}

static void
draw_parameters (Parameters *parameters, QpRandom *random)
{
  for (int i = PATTERN_PARTS; i < PATTERN_PARTS + 256; i++)
    for (int k = 0; k < N_CHANNELS; k++)
      parameters->parts[i][k] = (float) (qp_random_unit (random) - 0.55) / 5;
  for (gsize k = 0; k < HEAD_SIZE; k++)
    parameters->heads[N_HEADS][k] = (float) (qp_random_unit (random) - 0.5) / 2;
}

/* Each part of one @share gains the mean of what its windows still lack of @model. */
static void
explain_share (Trainer *self, const Model *model, int share)
{
  g_autofree int *counts = g_new0 (int, N_PARTS);

  add_up (self);
  for (int i = 0; i < 2 * N_SHORT_WINDOWS; i++)
    if (self->shares[i][0] >= 0)
      counts[self->shares[i][share]]++;
  for (int i = 0; i < 2 * N_SHORT_WINDOWS; i++)
    for (int k = 0, part = self->shares[i][share]; k < N_CHANNELS && self->shares[i][0] >= 0; k++)
      self->parameters.parts[part][k] +=
        (model->lines[i][k] - self->model.lines[i][k]) / (float) counts[part];
}

/* A file of weights has only the sums. The most widely shared parts take all that they can. */
static void
take_apart (Trainer *self, const Weights *weights)
{
  static Model model;
  Parameters *parameters = &self->parameters;

  model_widen (&model, weights);
  for (int round = 0; round < SHARING_ROUNDS; round++)
    {
      for (int share = N_SHARES - 1; share > 0; share--)
        explain_share (self, &model, share);
      /* A window's own part leaves nothing over, so it waits until the others have settled. */
      if (round >= SHARING_ROUNDS / 2)
        explain_share (self, &model, 0);
    }

  for (gsize k = 0; k < HEAD_SIZE; k++)
    {
      for (int i = 0; i < N_HEADS; i++)
        parameters->heads[N_HEADS][k] += ((const float *) &model.heads[i])[k] / N_HEADS;
      for (int i = 0; i < N_HEADS; i++)
        parameters->heads[i][k] =
          ((const float *) &model.heads[i])[k] - parameters->heads[N_HEADS][k];
    }
}

static void
start (Trainer *self, const char *path, QpRandom *random)
{
  share_out (self);
  self->pull = 1;
  if (g_str_equal (path, "-"))
    draw_parameters (&self->parameters, random);
  else
    {
      take_apart (self, map_file (path, sizeof (Weights), &(gsize){ 0 }));
      self->anchor = self->parameters;
      self->pull = REFIT_PULL;
    }
  add_up (self);
}

static void
measure (const Trainer *self, const char *name, const Sample *samples, int count)
{
  Errors errors = { 0 };

  for (int i = 0; i < count; i++)
    model_study (&self->model, &samples[i], &errors, NULL);
  g_printerr ("%s: error %.4f, surprise %.3f, best move guessed %.1f %%\n", name,
              sqrt (errors.squared_error / count), errors.surprise / MAX (errors.n_moves, 1),
              100.0 * errors.n_guessed / MAX (errors.n_moves, 1));
}

/* Samples are drawn by lot, and the rate falls in a straight line to nothing. */
void
run_fit (char **arguments)
{
  static Trainer trainer;
  static Weights weights;
  g_autoptr (GArray) all = read_items (arguments + 3, sizeof (Sample));
  const Sample *samples = (const Sample *) all->data;
  int n_held = MIN (HELD_OUT, (int) (all->len + 9) / 10), count = (int) all->len - n_held;
  int n_steps = (int) (read_number (arguments[1]) * count / BATCH);
  float rate = (float) read_number (arguments[2]);
  QpRandom random = { all->len };

  start (&trainer, arguments[0], &random);
  measure (&trainer, "held out, before", samples + count, n_held);
  for (int step = 0, next = 0; step < n_steps; step++)
    {
      for (int i = 0; i < BATCH; i++)
        {
          const Sample *sample = &samples[next];

          next = qp_random_below (&random, count);
          __builtin_prefetch (samples[next].stones);
          __builtin_prefetch (&samples[next].outlook);
          model_study (&trainer.model, sample, &(Errors){ 0 }, &trainer.model_gradient);
        }
      take_step (&trainer, rate * (float) (n_steps - step) / (float) n_steps);
    }

  measure (&trainer, "learnt from", samples + count - MIN (n_held, count), MIN (n_held, count));
  measure (&trainer, "held out", samples + count, n_held);
  model_round (&trainer.model, &weights);
  write_items (&weights, sizeof weights, 1);
}
