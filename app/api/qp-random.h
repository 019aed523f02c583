/* Fast seeded random numbers (SplitMix64), for searches, hash keys and textures. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Spreads any number over 64 bits. The same number always gives the same result. */
static inline guint64
qp_scramble (guint64 x)
{
  x += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  x = (x ^ (x >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  x = (x ^ (x >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return x ^ (x >> 31);
}

/* Any state is a good seed. */
typedef struct
{
  guint64 state;
} QpRandom;

static inline guint64
qp_random_next (QpRandom *self)
{
  self->state += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return qp_scramble (self->state);
}

/* From 0 to @limit - 1. */
static inline int
qp_random_below (QpRandom *self, int limit)
{
  return (int) (((qp_random_next (self) >> 32) * (guint64) limit) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double
qp_random_unit (QpRandom *self)
{
  return (double) (qp_random_next (self) >> 11) * 0x1p-53;
}

static inline gboolean
qp_random_chance (QpRandom *self, int percent)
{
  return qp_random_below (self, 100) < percent;
}

G_END_DECLS
