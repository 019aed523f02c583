/* As much of a game as the network and the search need. Plain data: copy it freely. */
#pragma once

#include "goban.h"

#define N_RECENT 4

typedef struct
{
  Goban goban;
  int color;                /* to move */
  guint16 recent[N_RECENT]; /* vertices, the newest first; PASS also where there was no move */
} State;

static inline void
push_recent (guint16 *recent, int vertex)
{
  memmove (recent + 1, recent, sizeof *recent * (N_RECENT - 1));
  recent[0] = (guint16) vertex;
}

static inline void
state_play (State *self, int vertex)
{
  goban_play (&self->goban, vertex, self->color);
  self->color = other_color (self->color);
  push_recent (self->recent, vertex);
}
