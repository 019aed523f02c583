/* Quick, roughly sensible games to the end, from which the search estimates a position. */
#pragma once

#include "rules.h"
#include "shapes.h"

typedef struct
{
  Goban goban;
  int color;     /* to move */
  int recent[2]; /* the last move and the one before */
  int passes;
  guint8 first_colors[N_VERTICES]; /* who first played on each vertex, or EMPTY */
} Playout;

void playout_init (Playout *self, const QpPosition *position);
void playout_play (Playout *self, int vertex);
void playout_finish (Playout *self, const Shapes *shapes, QpRandom *random);

/* Of a finished playout: 1 if @vertex is Black's, -1 if White's, 0 if shared. */
int playout_get_owner (const Playout *self, int vertex);

/* Black's lead in area, before komi. */
int playout_get_lead (const Playout *self);
