/* The engine's board: what each side would make on each empty point, kept up to date as stones come
 * and go. */
#pragma once

#include "cells.h"
#include "patterns.h"

typedef enum
{
  THREAT_FOUR,
  THREAT_DOUBLE_FOUR, /* or an open one: it cannot be stopped */
  THREAT_FIVE,
  N_THREATS,
} Threat;

/* A tally adds these up over a point's four lines, in three bits each. */
enum
{
  TALLY_THREE = 1,     /* an open one */
  TALLY_FOUR = 1 << 3, /* open or not */
  TALLY_OPEN_FOUR = 1 << 6,
  TALLY_FOUL = 1 << 9,
  TALLY_FIVE = 1 << 12,
};

/* The stones played since the start, each as its cell times 4 plus its colour. */
typedef struct
{
  int length;
  guint16 stones[MAX_POINTS];
} Trail;

/* What a stone did to the urgent patterns on one line of a point. */
typedef struct
{
  guint16 cell;
  guint8 before;
  guint8 after;
} Change;

typedef struct
{
  Field field;
  const Patterns *patterns;
  int color; /* to move */
  guint64 key;
  Trail trail;
  Cells points; /* all of the board */
  Cells stones;
  Cells sets[2][N_THREATS]; /* forbidden points too */
  guint32 tallies[N_CELLS]; /* Black's, and 16 bits above it White's */
  int windows[4][N_CELLS];
  int firsts[MAX_POINTS + 1]; /* where the changes of each stone of the trail begin */
  Change changes[MAX_POINTS * 8 * LONG_REACH];
} Threats;

void threats_init (Threats *self, const Field *field, int color);
void threats_play (Threats *self, int cell);
void threats_take_back (Threats *self);

/* What playing on @cell, or with 0 passing, does to the key. */
static inline guint64
threats_get_change (const Threats *self, int cell)
{
  return G_GUINT64_CONSTANT (0x6a09e667f3bcc909)
         ^ (cell != 0 ? qp_scramble ((guint64) cell * 4 + (guint) self->color) : 0);
}

/* It undoes itself. */
static inline void
threats_pass (Threats *self)
{
  self->key ^= threats_get_change (self, 0);
  self->color = other_color (self->color);
}

static inline const Cells *
threats_get (const Threats *self, int color, Threat threat)
{
  return &self->sets[color - BLACK][threat];
}

/* How many lines of a @kind of tally a stone of @color would make on the empty @cell. */
static inline int
threats_count (const Threats *self, int cell, int color, guint kind)
{
  return (int) ((self->tallies[cell] >> 16 * (color - BLACK)) / kind & 7);
}

static inline Pattern
threats_get_pattern (const Threats *self, int cell, int direction, int color)
{
  return patterns_read (self->patterns, self->windows[direction][cell], color);
}

static inline gboolean
threats_bind (const Threats *self, int color)
{
  return self->field.rule == RULE_RENJU && color == BLACK;
}

/* Whether it takes more than the four lines through @cell to tell if @color may play there. */
static inline gboolean
threats_doubt (const Threats *self, int cell, int color)
{
  return threats_bind (self, color) && threats_count (self, cell, color, TALLY_THREE) > 1;
}

gboolean threats_forbid (Threats *self, int cell);

/* Whether @color may play on the empty @cell. */
static inline gboolean
threats_allow (Threats *self, int cell, int color)
{
  return !threats_bind (self, color) || !threats_forbid (self, cell);
}

/* A point where the side to move may make a double four, or 0. */
int threats_find_double_four (Threats *self);

/* The empty points: all, or those that are near a stone. */
void threats_find_empty (const Threats *self, Cells *cells);
void threats_find_near (const Threats *self, Cells *cells);

static inline QpMove
threats_export (const Threats *self, int cell)
{
  return qp_move_place (field_point (&self->field, cell));
}
