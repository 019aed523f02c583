/* Why one move is worse than another. */
#pragma once

#include <qipan.h>

/* QpStudy.compare */
char *find_reason (const QpPosition *position, const QpCandidate *played,
                   const QpCandidate *better);
