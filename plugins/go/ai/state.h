/* As much of a game as the network and the search need. Plain data: copy it freely. */
#pragma once

#include "goban.h"

#define N_RECENT 5

/* The two boards before this one. All zeros is a game that has just begun. */
typedef struct
{
  int length;                   /* in moves */
  guint8 colors[2][N_VERTICES]; /* the newest is at (length - 1) % 2 */
  guint16 ko[2];
} Past;

/* Before each move or pass. */
static inline void
past_add (Past *self, const Goban *goban)
{
  memcpy (self->colors[self->length % 2], goban->colors, N_VERTICES);
  self->ko[self->length++ % 2] = (guint16) goban->ko;
}

/* What is played for, and the rules that change what a position is worth. */
typedef struct
{
  float komi;            /* what White adds to a count by area */
  gboolean by_territory; /* each stone played also costs a point */
  gboolean superko, situational, suicide;
  int ko_master; /* a colour that may take a ko back at once, as if it had every threat; or EMPTY */
} Stakes;

typedef struct
{
  Goban goban;
  int color;                /* to move */
  guint16 recent[N_RECENT]; /* vertices, the newest first; PASS also where there was no move */
  Past past;
  Stakes stakes;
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
  if (self->stakes.by_territory && vertex != PASS)
    self->stakes.komi += self->color == BLACK ? 1 : -1;
  past_add (&self->past, &self->goban);
  goban_play (&self->goban, vertex, self->color);
  self->color = other_color (self->color);
  push_recent (self->recent, vertex);
  if (self->color == self->stakes.ko_master)
    self->goban.ko = PASS;
}
