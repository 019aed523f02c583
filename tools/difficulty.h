/* A puzzle's rating, from which of the computer's levels solve it. */
#pragma once

#include "qp-record.h"

/* The puzzle starts at the cursor of @record, which this moves. The same @seed gives the same
 * rating. Each try is added to @log, as the level and + or -. */
int measure_rating (QpRecord *record, guint64 seed, GString *log);
