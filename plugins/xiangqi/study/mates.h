/* Exact searches for mate, which try every defence. Stalemate is a mate too. */
#pragma once

#include "rules.h"

typedef enum
{
  BY_ANY_MOVES,
  BY_CHECKS,
} MateKind;

enum
{
  LONGEST_MATE = 15, /* in moves, that may be asked for */
  NO_MATE = -1,
};

typedef struct MateFinder MateFinder;

/* No line passes through a position that has stood twice in @history, which may be NULL. */
MateFinder *mate_finder_new (const QpPosition *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MateFinder, g_free)

/* The fewest moves, up to @limit, in which the side to move mates, or NO_MATE. @move may be NULL. A
 * search that grows past a fixed number of nodes finds nothing, so only a mate is sure. */
int find_mate (MateFinder *self, const Board *board, MateKind kind, int limit, Move *move);

/* The same for the side that is not to move: 0 if it has mated. @move gets the longest defence, or
 * one that escapes. */
int find_mate_against (MateFinder *self, const Board *board, MateKind kind, int limit, Move *move);

/* A mate of either kind, as far ahead as a player may be expected to fear one. */
int find_near_mate (MateFinder *self, const Board *board, Move *move);
