/* The board without the stones that are marked dead: its territory, its groups and their eyes. */
#pragma once

#include "region.h"

typedef struct
{
  Goban goban;
  guint8 owners[N_VERTICES];  /* of an empty vertex: the colour that alone surrounds it, or EMPTY */
  guint16 spaces[N_VERTICES]; /* of an empty vertex: the one that stands for all that it reaches */
  guint8 eyes[N_VERTICES];    /* of such a one: how many eyes the space is worth, up to two */
  guint8 crowded[N_VERTICES]; /* and whether dead stones leave little of it empty */
} Remains;

/* @dead is by point. */
void remains_init (Remains *self, const Goban *goban, const guint8 *dead);

/* Stones of one colour with all the room that they can reach, neutral points included. */
typedef struct
{
  Region room;
  int color;
  int n_eyes;
  int n_neutral;
  gboolean is_besieged; /* it touches a group of the other side's that has two eyes */
  gboolean shares;      /* it shares a point with one that has not */
} Group;

GArray *remains_list_groups (const Remains *self);
