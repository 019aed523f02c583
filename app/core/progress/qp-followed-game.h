/* What the root of a game against the computer says for the sake of progress: who played it, in
 * QU[], and whether the opponent follows its result, in QLD[]. So both outlast the window. */
#pragma once

#include "qp-match.h"
#include "qp-opponent.h"

typedef struct
{
  int strength; /* the opponent's */
  int serial;   /* at random, so that the game counts only once */
  gboolean helped;
} QpFollowedGame;

/* The id of the person whose game it is, if it was played here. */
const char *qp_record_get_person (const QpRecord *record);
void qp_record_set_person (QpRecord *record, const char *id);

/* The one side that a person plays against a program, or QP_SIDE_NONE. */
QpSide qp_match_find_person (QpMatch *match);

/* A new game with @levels in its seats. With a @strength, the computer is the opponent that follows
 * results, if it plays a person under options that allow it. Odds may then turn the seats round. */
QpMatch *qp_match_new_against (const QpGame *game, const QpOptions *options,
                               const QpTimeControl *control, const int levels[2],
                               const int *strength, GError **error);

/* Marks a new @record, whose seats and odds are those of @strength. */
void qp_followed_game_mark (QpRecord *record, int strength);
gboolean qp_followed_game_read (const QpRecord *record, QpFollowedGame *game);

/* For each change of a @match that has no result yet. It notes any help, and drops the mark once
 * the seats are not as they began. */
void qp_followed_game_watch (QpMatch *match, gboolean helped);

/* Of a followed game that is over. A move that was taken back is help too, and so is a review. */
QpOutcomeForPerson qp_followed_game_get_outcome (QpMatch *match);
