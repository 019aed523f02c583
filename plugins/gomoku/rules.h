/* A game in progress: whose turn it is, what may be played, and who has won. */
#pragma once

#include "renju.h"

struct QpPosition
{
  Field field;
  QpSide turn;
  QpSide winner;
  int five[2]; /* the cells at the ends of the winning row; 0 after a win by Black's foul */
};

extern const QpRules gomoku_rules;
extern const QpChoice rule_choices[];

QpPosition *position_new (QpGrid grid, Rule rule);
void position_set_stones (QpPosition *self, const guint8 *stones);

/* What the side to move would commit on the empty @cell. */
Foul position_find_foul (const QpPosition *self, int cell);
