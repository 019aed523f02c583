/* What the players' requests do to a round. The host hears both players here, itself included, one
 * request at a time. So requests that cross in flight need no more than a rule for stale ones. */
#pragma once

#include "qp-round.h"

/* The most that a guest is spared of each turn, for the time that its move was on the way. */
#define QP_MAX_LAG_MS 2000

typedef enum
{
  QP_VERDICT_IGNORED,  /* stale, out of turn, illegal or malformed: nothing has changed */
  QP_VERDICT_NOTED,    /* an offer, an answer or a mark */
  QP_VERDICT_PLAYED,   /* a move */
  QP_VERDICT_DISPUTED, /* a move with another hash than ours: nothing has changed */
} QpVerdict;

QpVerdict qp_referee_hear (QpRound *round, QpSide side, const QpMessage *request);

/* Milliseconds until the side to move has lost on time, lag included. */
int qp_referee_get_time_left (const QpRound *round);
void qp_referee_call_time (QpRound *round);

/* Takes @count. */
void qp_referee_propose (QpRound *round, QpScore *count);

/* Leaving loses a game that has begun, unless the opponent is away. */
void qp_referee_leave (QpRound *round, QpSide side);
