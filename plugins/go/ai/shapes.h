/* Urgent 3×3 shapes: hane, cuts and edge plays, of the kinds that Gelly and Wang used in MoGo. */
#pragma once

#include "goban.h"

/* A bit for each arrangement of the eight points round an empty one. */
typedef struct
{
  guint8 urgent[(1 << 16) / 8];
} Shapes;

void shapes_init (Shapes *self);

/* The same for either colour: what is urgent for one side is urgent for the other. */
static inline gboolean
shapes_is_urgent (const Shapes *self, const Goban *goban, int vertex)
{
  guint code = 0;

  for (int i = 0; i < 8; i++)
    code |= (guint) goban->colors[vertex + around[i]] << (2 * i);
  return (self->urgent[code / 8] >> (code % 8)) & 1;
}
