/* A game in words, for a player who does not see the board. Each gives whole sentences. */
#pragma once

#include "qp-match.h"

/* Where @point is, as the player behind @viewer counts, and what stands or is marked there. */
char *qp_narrate_point (const QpGame *game, const QpPosition *position, const QpScene *scene,
                        QpPoint point, QpSide viewer);

/* What has just happened in @match, and how the game then stands. NULL if that is no news. */
char *qp_narrate_change (QpMatch *match, QpChange change, const QpOptions *style, QpSide viewer);

/* What the search for a win to show has found, in a sentence. */
char *qp_narrate_win (QpMatch *match);
