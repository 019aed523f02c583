/* A match that is refereed elsewhere. It shows what the referee rules, and changes nothing by
 * itself: what a person or a player does here becomes the signal "wished" (QpWish, a number). */
#pragma once

#include "qp-match.h"

typedef enum
{
  QP_WISH_MOVE, /* with the QpMove */
  QP_WISH_UNDO,
  QP_WISH_RESIGN,
  QP_WISH_TOGGLE_DEAD, /* with the QpPoint */
  QP_WISH_ACCEPT_COUNT,
  QP_WISH_RESUME_PLAY,
} QpWish;

typedef struct
{
  QpMove move;
  QpSide side;    /* that the mover has now */
  QpClock clock;  /* the mover's, afterwards */
  guint stamp;    /* the referee's own */
  gboolean swaps; /* the players' sides */
} QpPly;

typedef struct
{
  QpSide side;          /* that is played here, or QP_SIDE_NONE */
  const char *names[2]; /* either may be NULL */
  const QpPly *plies;   /* all of them legal */
  guint n_plies;
  QpSide turn;   /* after them */
  gboolean open; /* to the next move */
  QpPhase phase;
  const QpScore *count;
  gboolean agreed; /* to the count, by `side` */
  QpResult result;
  QpStopwatch watch;
} QpRuling;

/* The first ruling makes the match remote. One with a result ends that, as does letting go: the
 * record is then an ordinary one. */
void qp_match_follow (QpMatch *self, const QpRuling *ruling);
void qp_match_let_go (QpMatch *self);

/* Tells that comments were changed from outside, as no edit that could be undone. */
void qp_match_note_comments (QpMatch *self);
