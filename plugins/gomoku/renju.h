/* The moves that renju forbids Black, by the definitions of the Renju International Federation. */
#pragma once

#include "field.h"

typedef enum
{
  FOUL_NONE,
  FOUL_OVERLINE,
  FOUL_DOUBLE_FOUR,
  FOUL_DOUBLE_THREE
} Foul;

/* What a black stone on the empty @cell would be. @field is scratch, and is left as it was. */
Foul find_foul (Field *field, int cell);
