/* What a review says of one node, as the node keeps it: see QE, QL, QR, QM and QK in docs/files.md.
 * Other programs get a line of the comment, and BM[] or DO[]. */
#pragma once

#include "qp-grade.h"

typedef struct
{
  double winrate;  /* the first side's; negative if the node was not reviewed */
  double loss;     /* up to 1; negative if it has no move that was graded */
  gboolean marked; /* BM[] or DO[] is the review's own */
  gboolean counted;
  double lead, points; /* if so: the first side's lead, and what the move lost */
  gboolean scored;
  int score;   /* if so: the first side's, */
  double draw; /* and the chance of a draw */
} QpVerdict;

/* On a position alone. */
QpVerdict qp_verdict_from_opinion (const QpOpinion *opinion);

/* The result that @side has thrown away between two verdicts, where both leave little doubt: an id
 * for scripts and a sentence that is not yet translated. Or NULL. */
const QpChoice *qp_verdict_find_turn (QpVerdict before, QpVerdict after, QpSide side);

QpVerdict qp_verdict_read (const QpNode *node);

/* The review's own line of the comment, without its prefix, or NULL. */
char *qp_verdict_get_remark (const QpNode *node);

/* All the rest of the comment. */
char *qp_verdict_get_authors_comment (const QpNode *node);

/* In place of what an earlier review wrote. What the record's author wrote stays, even a remark
 * that they have changed. @remark may be NULL. */
void qp_verdict_write (QpVerdict self, const char *remark, QpNode *node, QpEditHistory *history);

/* Marks @best as better than the move of @played, from the position @before that. It becomes a
 * variation, unless its first move is one already. */
void qp_verdict_write_better (const QpCandidate *best, QpOwnedPosition before, QpNode *played,
                              QpEditHistory *history);

/* The first node of that variation, or NULL. */
QpNode *qp_verdict_find_better (const QpNode *played);
