/* Who is likely to own each point, from many playouts; and so which stones are dead. */
#pragma once

#include "playout.h"

/* Starts as all zeros. */
typedef struct
{
  int n_playouts;
  int lead;               /* Black's, summed over them */
  int owners[N_VERTICES]; /* likewise */
} Survey;

void survey_add_playout (Survey *self, const QpPosition *position, const Shapes *shapes,
                         QpRandom *random);

/* From 1, surely @color's, to -1. */
double survey_get_hold (const Survey *self, int vertex, int color);
void survey_find_dead (const Survey *self, const Goban *goban, guint8 *dead);

/* Fits QpScoring.propose_dead. The same position always gets the same answer. */
void propose_dead (const QpPosition *position, guint8 *dead, GCancellable *cancellable);
