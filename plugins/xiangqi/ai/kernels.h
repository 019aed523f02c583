/* The network's arithmetic on rows of N_HIDDEN aligned numbers. Every set gives the same results.
 */
#pragma once

#include "network.h"

struct Kernels
{
  void (*add) (gint16 *sum, const gint16 *start, const gint16 *const *rows, int n_rows);

  /* @taken may be NULL. */
  void (*change) (gint16 *after, const gint16 *before, const gint16 *added, const gint16 *removed,
                  const gint16 *taken);

  /* The sum of each weight times the square of its input, once that is kept within 0 to HIDDEN_ONE.
   * No weight is beyond ±127, so that half of the product fits 16 bits. */
  int (*weigh) (const gint16 *inputs, const gint16 *weights);
};

const Kernels *kernels_get (QpCpuLevel level);
