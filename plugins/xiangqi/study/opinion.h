/* What the engine thinks of a position in a fixed number of nodes: the same on every machine. */
#pragma once

#include "rules.h"

typedef struct
{
  Move move;
  int score;
  int second_score; /* of the next best move, if two lines were asked for and there is one */
} Opinion;

typedef struct Adviser Adviser;

Adviser *adviser_new (void);
void adviser_free (Adviser *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Adviser, adviser_free)

/* @position has a legal move. An adviser remembers its earlier searches. */
Opinion adviser_ask (Adviser *self, const QpPosition *position, int n_lines, guint64 nodes);
