/* What the players' requests do to a round. The host hears both players here, itself included, one
 * request at a time. So requests that cross in flight need no more than a rule for stale ones. */
#pragma once

#include "qp-lan-game.h"

/* The most that a guest is spared of each turn, for the time that its move was on the way. */
#define QP_MAX_LAG_MS 2000

typedef enum
{
  QP_REQUEST_IGNORED,  /* stale, out of turn, illegal or malformed: nothing has changed */
  QP_REQUEST_NOTED,    /* an offer, an answer or a mark */
  QP_REQUEST_PLAYED,   /* a move */
  QP_REQUEST_DISPUTED, /* a move with another hash than ours: nothing has changed */
} QpRequestEffect;

QpRequestEffect qp_referee_hear (QpLanGame *game, QpSide side, const QpMessage *request);

/* Milliseconds until the side to move has lost on time, lag included. */
int qp_referee_get_time_left (const QpLanGame *game);
void qp_referee_call_time (QpLanGame *game);

/* Takes @score. */
void qp_referee_propose (QpLanGame *game, QpScore *score);

/* Leaving loses a game that has begun, unless the opponent is away. */
void qp_referee_leave (QpLanGame *game, QpSide side);
