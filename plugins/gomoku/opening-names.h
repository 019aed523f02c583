/* The 26 openings of renju, by their first three stones. */
#pragma once

#include "field.h"

/* Static and not yet translated; or NULL, if @field does not have just those three. */
const char *name_opening (const Field *field);
