/* A game in progress: whose turn it is, what may be played, and who has won. */
#pragma once

#include "opening.h"
#include "renju.h"

struct QpPosition
{
  Field field;
  QpSide turn;
  QpSide winner;
  int five[2];  /* the cells at the ends of the winning row; 0 after a win by Black's foul */
  int n_passes; /* in a row */
  Opening opening;
  const char *name; /* of the first three stones */
};

extern const QpRules gomoku_rules;
extern const QpChoice rule_choices[];

/* The bits of a rule's number in the Gomocup protocol, which records use too. */
enum
{
  EXACTLY_FIVE = 1,
  YIXIN_RENJU = 2, /* in Gomocup a continuous game, which its tournaments do not use */
  RENJU = 4,
  CARO = 8,
};

Rule rule_from_number (int number);

QpPosition *position_new (QpGrid grid, Rule rule);
gboolean position_set_opening (QpPosition *self, OpeningRule rule, GError **error);

/* It ends any opening rule. */
void position_set_stones (QpPosition *self, const guint8 *stones);

/* Whether the side to move may make @move, in a game that is not over. */
gboolean position_allows (const QpPosition *self, QpMove move);

static inline int
position_count_stones (const QpPosition *self)
{
  return field_count_stones (&self->field);
}

/* What the side to move would commit on the empty @cell. */
Foul position_find_foul (const QpPosition *self, int cell);
