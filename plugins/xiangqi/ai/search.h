/* Principal-variation search below the root, with quiescence. */
#pragma once

#include "order.h"
#include "rules.h"

/* One thread's search. */
typedef struct
{
  QpMeter meter;
  QpTable *table;
  Board board;
  Lessons lessons;

  /* The game since its last capture, then the line being searched: one visit a ply. */
  Visit visits[MAX_HISTORY + MAX_PLY];
  int root;                 /* the root's place among them */
  int fresh_plies[MAX_PLY]; /* since a capture or a null move: how far back to look for a repeat */
  int quiet_plies[MAX_PLY]; /* since a capture */

  /* A weak level's blind spots. */
  int exchange_plies; /* how far it follows captures past its depth */
  int sight;          /* it overlooks replies that come from further away than this */
} Searcher;

void searcher_set_position (Searcher *self, const QpPosition *position);

/* Fits QpDeepening.score_move. */
int searcher_score_move (gpointer searcher, QpMove move, int depth, int alpha, int beta,
                         QpLine *reply);
