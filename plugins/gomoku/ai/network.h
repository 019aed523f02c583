/* The evaluation and the order of moves. Each empty point has channels, which are the clipped sum
 * of a row of weights for each of its four lines, as either side sees them. The channels of all
 * points are pooled, and a small head makes of that a score, and a weighing of one point's channels
 * that tells how likely a move it is. ../train makes the weights, and its README describes them. */
#pragma once

#include "threats.h"

enum
{
  N_CHANNELS = 32,
  N_INPUTS = 2 * N_CHANNELS,
  N_HIDDEN = 32,
  N_HEADS = 4, /* freestyle, standard, and each side in renju */

  VALUE_ONE = 256, /* the integers that stand for 1.0 */
  WEIGHT_SHIFT = 12,
  WINRATE_SCALE = 200, /* the score at which the odds of winning are e to 1 */
  MAX_EVALUATION = 4000,
};

/* A layer's weights lie in pairs of inputs, as the processor multiplies them. */
typedef struct
{
  gint16 first[N_INPUTS / 2][N_HIDDEN][2]; /* the side to move's channels, then the other's */
  gint32 first_biases[N_HIDDEN];
  gint16 second[N_HIDDEN / 2][N_HIDDEN][2];
  gint32 second_biases[N_HIDDEN];
  gint16 policy[N_HIDDEN / 2][N_INPUTS][2];
  gint32 policy_biases[N_INPUTS];
  gint16 score[N_HIDDEN];
  gint32 score_bias;
  gint32 padding[15];
} Head;

/* The file of weights is this, little-endian. */
typedef struct
{
  /* For straight lines and diagonals, as Black sees them. A window with no stone has zeros. */
  gint16 lines[2][N_SHORT_WINDOWS][N_CHANNELS];
  Head heads[N_HEADS];
} Weights;

static inline int
choose_head (Rule rule, int color)
{
  return (int) rule + (rule == RULE_RENJU && color == WHITE);
}

typedef struct Kernels Kernels;

/* It follows a board's trail only when asked for an opinion. */
typedef struct
{
  _Alignas(QP_ALIGNMENT) gint16 sums[N_CELLS][2][N_CHANNELS];
  gint16 pool[2][N_CHANNELS];
  guint32 windows[4][N_CELLS]; /* as Black sees them, and 16 bits above as White does */
  guint8 empty[N_CELLS];
  Trail trail;
  const Weights *weights;
  const Kernels *kernels;
} Network;

const Weights *network_get_own_weights (void);

/* @threats has no trail yet, and the weights and the kernels are set. */
void network_start (Network *self, const Threats *threats);

/* For the side to move. */
int network_evaluate (Network *self, const Threats *threats);

/* Gives each of @cells the logarithm of its odds, in units of VALUE_ONE, plus some constant. */
void network_rate (Network *self, const Threats *threats, const guint16 *cells, int count,
                   int *ratings);
