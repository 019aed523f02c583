/* A game in progress: ko and superko, passes, prisoners and handicap. */
#pragma once

#include "ai/state.h"

#define MAX_KOMI 400

typedef enum
{
  RULES_CHINESE,
  RULES_JAPANESE
} Ruleset;

/* Earlier positions, newest first. Copies of a position share them, across threads too. */
typedef struct History History;

struct QpPosition
{
  Goban goban;
  Ruleset ruleset;
  double komi;
  int handicap;
  QpSide turn;
  int captures[2];
  int passes;               /* in a row */
  guint16 recent[N_RECENT]; /* as in a State */
  History *history;
  guint8 used[N_VERTICES]; /* whether a stone has ever stood there: only then can play repeat */
};

extern const QpRules go_rules;
extern const QpChoice ruleset_choices[];

QpPosition *position_new (QpGrid grid, Ruleset ruleset, double komi, int handicap);
void position_set_stones (QpPosition *self, const guint8 *stones);

void position_get_state (const QpPosition *self, State *state);

/* Whether playing on @vertex would bring back an earlier board, whatever the rules say of that. */
gboolean position_would_repeat (const QpPosition *self, int vertex);

/* How far from each edge the corner star points lie, counted from 0. */
int get_star_inset (int lines);

/* The fixed placement of the Go Text Protocol, which servers use too, on an empty board. */
int get_max_handicap (QpGrid grid);
void get_handicap_stones (QpGrid grid, int handicap, guint8 *stones);
