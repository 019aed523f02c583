/* The message "state", which brings a copy of a round up to date however far behind it is. */
#pragma once

#include "qp-round.h"

/* How much a reader has been told. All zeros is nothing. */
typedef struct
{
  int round;
  guint revision;
  int chat; /* the number of the last line */
} QpTold;

/* Adds the game, its clock and its options, but no free text of more than @max_text bytes. */
void qp_round_add_terms (const QpRound *self, QpMessage *message, gsize max_text);
QpOptions *qp_read_options (const QpGame *game, const QpMessage *message, GError **error);

/* Holds the moves that @told lacks, and all else in full. Brings @told up to date. */
QpMessage *qp_round_write_state (const QpRound *self, QpTold *told);

/* @old, which may be NULL, as @state leaves it. Every move is tried against the rules, and the
 * position, the count and the result must be those that they give. */
QpRound *qp_round_read_state (const QpRound *old, const QpMessage *state, GError **error);
