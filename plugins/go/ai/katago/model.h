/* One of KataGo's networks, read from its file. It never changes, so threads may share it. */
#pragma once

#include "ai/network.h"

enum
{
  KATA_N_PLANES = 22,
  KATA_N_FACTS = 19
};

/* The outputs about the score that we use. */
enum
{
  KATA_SCORE_DEVIATION = 1,
  KATA_SCORE_LEAD = 2,
  KATA_SCORE_ERROR = 5 /* since version 9 */
};

typedef struct
{
  int side, n_inputs, n_outputs;
  const float *weights; /* as lay_out_filters() leaves them */
} KataFilters;

/* A batch norm, and the activation after it. */
typedef struct
{
  int n_channels;
  const float *scale, *shift;
  Activation activation;
} KataNorm;

typedef struct
{
  int n_inputs, n_outputs;
  const float *weights;
  const float *bias; /* or NULL */
} KataMatrix;

/* Channels that are pooled over the board, to shift the channels beside them. */
typedef struct
{
  KataFilters filters; /* with no weights, there is none of this */
  KataNorm norm;
  KataMatrix matrix;
} KataOverview;

typedef struct KataBlock KataBlock;

/* Adds to its input: norm, filters, the overview or the nested blocks, norm, filters. */
struct KataBlock
{
  KataNorm norms[2];
  KataFilters filters[2];
  KataOverview overview;
  int n_nested; /* none of which nests */
  const KataBlock *nested;
};

struct KataModel
{
  int version;
  gsize n_weights;
  int widest; /* the most channels anywhere */
  float deviation_scale, lead_scale, error_scale;

  Stem stem;
  KataMatrix facts;
  int n_blocks;
  const KataBlock *blocks;
  KataNorm tip;

  struct
  {
    KataFilters filters;
    KataOverview overview;
    KataNorm norm;
    const float *points;
    KataMatrix pass[2]; /* the second since version 15 */
    Activation activation;
  } policy;

  struct
  {
    KataFilters filters;
    KataNorm norm;
    KataMatrix hidden, result, score;
    Activation activation;
    const float *ownership;
  } value;

  GPtrArray *allocations;
};

/* Reads a .bin.gz or a .txt.gz, or either unpacked, of versions 8 to 17. It blocks, for seconds if
 * the network is large. */
KataModel *kata_model_load (const char *path, GCancellable *cancellable, GError **error);
KataModel *kata_model_ref (KataModel *self);
void kata_model_unref (KataModel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KataModel, kata_model_unref)
