/* How good a move was, from an engine's opinions of the positions before and after it. */
#pragma once

#include "qp-player.h"

typedef enum
{
  QP_GRADE_BEST,
  QP_GRADE_GOOD,
  QP_GRADE_INACCURACY,
  QP_GRADE_MISTAKE,
  QP_GRADE_BLUNDER,
} QpGrade;

/* By grade: an id for scripts, and a label that is not yet translated. */
extern const QpChoice qp_grade_choices[];

#define QP_POINTS_PER_WIN 50
#define QP_LEAST_LOSS 0.001 /* of any move but the engine's own */

/* A loss is a share of a win. In a game of points, only those count. */
QpGrade qp_grade_from_loss (double loss);
guint32 qp_grade_get_color (QpGrade grade);
const char *qp_grade_get_mark (QpGrade grade); /* "?!", or empty */

/* Whether its mate is known to be no shorter. */
static inline gboolean
qp_candidate_is_shortest (const QpCandidate *self)
{
  return self->exact || ABS (self->mate) == 1;
}

/* Makes its line the @move and then that of @rest. */
void qp_candidate_join (QpCandidate *self, QpMove move, const QpCandidate *rest);

/* An opinion of one position. */
typedef struct
{
  QpSide turn;
  QpCandidate best; /* with no line where the game is over */
  gboolean counted; /* whether its `lead` means anything */
} QpOpinion;

/* Blocks, for the time or the nodes of @limits. */
gboolean qp_opinion_form (QpOpinion *self, QpPlayer *analyst, const QpPositionHistory *history,
                          QpLimits limits, GCancellable *cancellable, GError **error);
double qp_opinion_get_winrate (const QpOpinion *self, QpSide side);
double qp_opinion_get_lead (const QpOpinion *self, QpSide side);

/* What @side is worse off by in @after than in @before, as a loss. It may be negative. To miss or
 * to allow a short forced win, or to give up the last hope or a sure win, is a mistake at least,
 * however little the chances change. */
double qp_opinion_get_fall (const QpOpinion *before, const QpOpinion *after, QpSide side);

/* Whether that is as much as an inaccuracy loses. */
gboolean qp_opinion_falls_clearly (const QpOpinion *before, const QpOpinion *after, QpSide side);

/* 0 only for the engine's own choice. At most 1, unless it is of points. */
double qp_grade_get_loss (const QpOpinion *before, QpMove move, const QpOpinion *after);

/* Whether a move gives up a sure win, or ends in a sure defeat, if it loses anything. */
gboolean qp_grade_is_proven (const QpOpinion *before, const QpOpinion *after);

/* The share of the @move's loss that the game forgives. */
double qp_grade_get_discount (QpOwnedPosition start, const QpOpinion *before, QpMove move,
                              const QpOpinion *after);

/* Such a move is never faulted. Which of the named openings to play is a matter of taste, and under
 * a rule with a swap the strongest is the worst. */
gboolean qp_grade_chooses_opening (QpOwnedPosition before, QpOwnedPosition after);

/* "Blunder: loses a horse." @position is that before the @move. It blocks, briefly. */
char *qp_grade_explain (const QpGame *game, const QpPosition *position, const QpOpinion *before,
                        QpMove move, const QpOpinion *after, double loss);
