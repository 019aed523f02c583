/* The network's arithmetic, for each width of vector. All give the same results. */
#pragma once

#include "network.h"

/* A @stone is as a trail has it. Arrays of values are aligned. */
struct Kernels
{
  void (*add) (Network *network, int stone);
  void (*remove) (Network *network, int stone);

  /* Gives the @pool that adding it would. */
  void (*try) (Network *network, int stone, gint16 *pool);

  void (*think) (const Head *head, const gint16 *inputs, gint16 *hidden);
  void (*rate) (const Network *network, const Head *head, const gint16 *hidden, int side,
                const guint16 *cells, int count, int *ratings);
};

const Kernels *kernels_get (QpCpuLevel level);
