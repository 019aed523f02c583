/* The residual network: from a position, the likely moves, who owns each point, and the lead.
 * train/model.py is the same in PyTorch. It takes a board of any size, and knows nothing of komi.
 */
#pragma once

#include "kernels.h"
#include "planes.h"

enum
{
  N_BLOCKS = 6,
  N_HIDDEN = 32,
  N_SYMMETRIES = 8
};

/* The file of weights. Kernels go by row, column, input and output. */
typedef struct
{
  float stem[9 * N_PLANES * WIDTH];
  float trunk[2 * N_BLOCKS][9 * WIDTH * WIDTH];
  float biases[1 + 2 * N_BLOCKS][WIDTH];
  float overviews[2][WIDTH][2 * WIDTH];
  float points[3][WIDTH];
  float hidden[N_HIDDEN][2 * WIDTH];
  float whole[4][N_HIDDEN];
  float hidden_bias[N_HIDDEN];
  float whole_bias[4];
  float points_bias[3];
} Weights;

/* All for the side to move, by point. */
typedef struct
{
  float policy[MAX_POINTS + 1]; /* logits, of illegal moves too; after the last point, the pass */
  float ownership[MAX_POINTS];  /* from 1 to -1 */
  float lead;                   /* by area, without komi */
  float spread;                 /* the lead at which the odds of a win are e to 1 */
} Opinion;

/* Room for one thread's arithmetic. The first to be made prepares the weights, which all share. */
typedef struct Network Network;

Network *network_new (QpCpuLevel level);
void network_free (Network *self);

void network_run (Network *self, QpGrid grid, const guint32 *planes, Opinion *opinion);

/* The board is seen in one of its symmetries, which makes for a slightly different opinion. */
void network_judge (Network *self, const State *state, int symmetry, Opinion *opinion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Network, network_free)
