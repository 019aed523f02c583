/* The message "state", which brings a copy of a game up to date however far behind it is. */
#pragma once

#include "qp-lan-game.h"

/* How much a reader has been told. All zeros is nothing. */
typedef struct
{
  int round;
  guint revision;
  int chat; /* the number of the last line */
} QpTold;

/* Adds the game, its clock and its options, but no free text of more than @max_text bytes. */
void qp_lan_game_add_terms (const QpLanGame *self, QpMessage *message, gsize max_text);
QpOptions *qp_read_options (const QpGame *plugin, const QpMessage *message, GError **error);

/* Holds the moves that @told lacks, and all else in full. Brings @told up to date. */
QpMessage *qp_lan_game_write_state (const QpLanGame *self, QpTold *told);

/* @old, which may be NULL, as @state leaves it. Every move is tried against the rules, and the
 * position, the count and the result must be those that they give. */
QpLanGame *qp_lan_game_read_state (const QpLanGame *old, const QpMessage *state, GError **error);
