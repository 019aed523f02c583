/* The network in floating point: what it makes of a sample, and the gradient of its error. */
#pragma once

#include "train.h"

#define POOL_SCALE 0.25F /* folded into the first layer when it is rounded */

typedef struct
{
  float first[N_INPUTS][N_HIDDEN], first_biases[N_HIDDEN];
  float second[N_HIDDEN][N_HIDDEN], second_biases[N_HIDDEN];
  float policy[N_HIDDEN][N_INPUTS], policy_biases[N_INPUTS];
  float score[N_HIDDEN], score_bias, padding[15];
} RealHead;

typedef struct
{
  _Alignas(QP_ALIGNMENT) float lines[2 * N_SHORT_WINDOWS][N_CHANNELS];
  RealHead heads[N_HEADS];
} Model;

/* Sums over samples. */
typedef struct
{
  double squared_error, surprise;
  int n_samples, n_moves, n_guessed;
} Errors;

/* Adds to @errors; and to @gradient, if it is not NULL. */
void model_study (const Model *self, const Sample *sample, Errors *errors, Model *gradient);

void model_round (const Model *self, Weights *weights);
void model_widen (Model *self, const Weights *weights);
