/* What each side would make on each empty point, kept up to date as stones come and go. */
#pragma once

#include "patterns.h"

typedef struct
{
  guint32 windows[4];
  guint8 lines[2][4];
  Prospect prospects[2];
} Spot;

typedef struct
{
  Field field;
  Patterns *patterns;
  int color; /* to move */
  guint64 key;
  int worths[2];            /* summed over the empty points */
  int counts[2][N_THREATS]; /* likewise */
  int n_cells;
  guint16 cells[MAX_POINTS]; /* every point of the board */
  Spot spots[N_CELLS];
} Threats;

void threats_init (Threats *self, Patterns *patterns, const Field *field, int color);
void threats_play (Threats *self, int cell);
void threats_take_back (Threats *self, int cell);

static inline Prospect
threats_at (const Threats *self, int cell, int color)
{
  return self->spots[cell].prospects[color - BLACK];
}
static inline int
threats_count (const Threats *self, int color, Threat threat)
{
  return self->counts[color - BLACK][threat];
}

/* Whether @color may play on the empty @cell. */
gboolean threats_allow (Threats *self, int cell, int color);

/* A point where @color may play and make @threat, or 0. */
int threats_find (Threats *self, int color, Threat threat);

/* For the side to move. */
int threats_evaluate (const Threats *self);
