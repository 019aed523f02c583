/* Principal-variation search below the root, led by threats, with VCF at the leaves. */
#pragma once

#include "threats.h"

/* One thread's search. */
typedef struct
{
  QpMeter meter;
  QpTable *table;
  Threats threats;
  int breadth;   /* moves tried at a quiet node, unless they all lose */
  int max_fours; /* the length of the VCFs that it sees */
} Searcher;

typedef struct
{
  int count;
  int next;
  gboolean forced;             /* any move not listed loses at once */
  guint32 entries[MAX_POINTS]; /* promise × 2048 + cell */
} Choices;

void choices_init (Choices *self, Threats *threats, int first);

/* The most promising legal move not yet given, or 0. */
int choices_next (Choices *self, Threats *threats);

/* Fits QpDeepening.score_move. */
int searcher_score_move (gpointer searcher, QpMove move, int depth, int alpha, int beta,
                         QpLine *reply);
