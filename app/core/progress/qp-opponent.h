/* The opponent that follows a person's results. Its strength from 1 to QP_MAX_LEVEL is a level.
 * Each step below that gives the person more odds, and each step above gives the computer more.
 * A game that has no handicaps has one such step: the first move. */
#pragma once

#include "qp-settings.h"

/* For the person. A win with help is even. */
typedef enum
{
  QP_LOST = -1,
  QP_EVEN,
  QP_WON,
} QpOutcomeForPerson;

typedef struct
{
  int strength;
  gboolean has_won, has_lost; /* the person, ever. Until both, it takes two levels at a time */
} QpOpponent;

#define QP_FIRST_OPPONENT ((QpOpponent){ QP_DEFAULT_LEVEL })

/* After a game that it played with that @strength. */
QpOpponent qp_opponent_follow (QpOpponent self, int strength, QpOutcomeForPerson outcome);

static inline int
qp_strength_get_level (int strength)
{
  return CLAMP (strength, 1, QP_MAX_LEVEL);
}

/* Whether results under these @options tell anything: they give no odds and set no position. */
gboolean qp_opponent_can_follow (const QpGame *game, const QpOptions *options);

/* Sets the handicap of @strength in such @options, or the largest that suits them. Returns the
 * strength that this makes. */
int qp_strength_set_handicap (int strength, const QpGame *game, QpOptions *options);

/* The side that the odds of @strength give the person under such @options, or QP_SIDE_NONE. */
QpSide qp_strength_find_side (int strength, const QpGame *game, const QpOptions *options);

/* "level 4", or "level 1, with odds for you (Handicap 2)"; and "Next game: level 4". */
char *qp_strength_describe (int strength, const QpGame *game, const QpOptions *options);
char *qp_strength_describe_next (int strength, const QpGame *game, const QpOptions *options);
