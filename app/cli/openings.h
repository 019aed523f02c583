/* The openings of a match: a line of moves for each. A header may name the column "moves". */
#pragma once

#include "qp-record.h"

/* The lines, each checked from @start. With no @path there is one, with no moves. */
GPtrArray *openings_read (const char *path, const QpGame *game, const QpPosition *start,
                          GError **error);

QpRecord *opening_play (const char *line, const QpGame *game, const QpPosition *start,
                        GError **error);
