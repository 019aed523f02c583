/* The short way to qp-root.h, for an alpha-beta engine with one thread. The engine supplies the
 * search below each root move. */
#pragma once

#include "qp-search.h"
#include "qp-table.h"

G_BEGIN_DECLS

/* A principal variation. */
typedef struct
{
  int length;
  QpMove moves[QP_MAX_LINE];
} QpLine;

/* Makes @line @move followed by @rest. */
static inline void
qp_line_join (QpLine *line, QpMove move, const QpLine *rest)
{
  line->moves[0] = move;
  line->length = 1 + MIN (rest->length, QP_MAX_LINE - 1);
  memcpy (line->moves + 1, rest->moves, sizeof (QpMove) * (gsize) (line->length - 1));
}

/* What the engine and the root both watch. */
typedef struct
{
  QpSearch *search;
  guint64 nodes;
  gboolean stopped; /* once set, scores mean nothing and the engine only unwinds */
} QpMeter;

/* Counts a node. Returns whether the search must unwind. */
static inline gboolean
qp_meter_tick (QpMeter *self)
{
  if ((++self->nodes & 127) == 0 && qp_search_should_stop (self->search, self->nodes))
    self->stopped = TRUE;
  return self->stopped;
}

typedef struct
{
  gsize size;

  /* Plays @move, searches @depth - 1 plies more, takes it back, and returns its score for the side
   * at the root. @reply gets the play expected after it. */
  int (*score_move) (gpointer engine, QpMove move, int depth, int alpha, int beta, QpLine *reply);
  gpointer engine;
  QpMeter *meter;

  const QpMove *moves; /* legal, the likeliest first; at least one */
  int n_moves;
  gboolean partial; /* some defences may be missing from them, so no loss is proven */
  int max_depth;
  int noise;         /* each move is misjudged by up to this much, the same at every depth */
  int winrate_scale; /* the score at which the odds of winning are e to 1 */
} QpDeepening;

/* Searches until the limits are reached, reporting after each depth. */
QP_API void qp_deepen (const QpDeepening *self);

G_END_DECLS
