/* Opening rules, which keep the first moves fair: who places them, where, and who may then swap.
 *
 * Stones always alternate in colour. A player who places several in a row exchanges colours with
 * the other after each, so that is all that the shell has to know. */
#pragma once

#include "field.h"

typedef enum
{
  OPENING_FREE,
  OPENING_SWAP2,
  OPENING_TARAGUCHI,
} OpeningRule;

typedef enum
{
  STAGE_OVER,
  STAGE_PLACING,
  STAGE_DECIDING, /* the player may swap, or keep the colour by placing a stone */
  STAGE_OFFERING, /* Black names ten fifth moves */
  STAGE_CHOOSING, /* the other player places one of them */
} Stage;

#define N_OFFERS 10
#define MIN_TARAGUCHI_SIZE 11

#define MOVE_SWAP ((QpMove) 1 << 24)
#define MOVE_TWO_MORE ((QpMove) 2 << 24)
#define MOVE_OFFER_TEN ((QpMove) 3 << 24)

typedef struct
{
  OpeningRule rule;
  Stage stage;
  gboolean swapped; /* the player who began has White */
  int n_offers;
  int offers[N_OFFERS]; /* cells */
} Opening;

extern const QpChoice opening_choices[];

void opening_init (Opening *self, OpeningRule rule);

/* Why @move may not be made, not yet translated; or NULL. A point is known to be empty. */
const char *opening_check (const Opening *self, const Field *field, QpMove move);

/* Whether @move leaves the stones as they are. */
static inline gboolean
opening_is_declaration (const Opening *self, QpMove move)
{
  return move != QP_MOVE_PASS
         && (qp_move_to (move) == QP_POINT_NONE || self->stage == STAGE_OFFERING);
}

/* Takes note of an allowed @move, which has been made on @field if it is a stone. */
void opening_advance (Opening *self, const Field *field, QpMove move);

/* How far from the centre the next stone may be, or -1 for anywhere. */
int opening_get_reach (const Opening *self, const Field *field);

/* What the player is to do, not yet translated, or NULL. */
const char *opening_get_prompt (const Opening *self, const Field *field);
