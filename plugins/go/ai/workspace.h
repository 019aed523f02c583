/* The images that one thread fills while it runs a network. */
#pragma once

#include "goban.h"
#include "kernels.h"

#include <math.h>

#define N_IMAGES 5

typedef struct
{
  const Kernels *kernels;
  QpGrid grid;
  float *images[N_IMAGES]; /* the first is the trunk */
  float *scratch;
} Workspace;

static inline void
workspace_init (Workspace *self, QpCpuLevel level, int n_channels)
{
  self->kernels = kernels_get (level);
  self->scratch = new_floats (get_scratch_size ((QpGrid){ MAX_SIZE, MAX_SIZE }, n_channels));
  for (int i = 0; i < N_IMAGES; i++)
    self->images[i] = new_floats ((gsize) MAX_POINTS * (gsize) n_channels);
}

static inline void
workspace_clear (Workspace *self)
{
  g_aligned_free (self->scratch);
  for (int i = 0; i < N_IMAGES; i++)
    g_aligned_free (self->images[i]);
}

static inline Image
workspace_view (const Workspace *self, const float *values, int n_channels, gboolean rectified)
{
  return (Image){ self->grid, n_channels, rectified, values };
}

static inline float
softplus (float x)
{
  return fmaxf (x, 0) + log1pf (expf (-fabsf (x)));
}

static inline float
logistic (float x)
{
  return 1 / (1 + expf (CLAMP (-x, -30, 30)));
}
