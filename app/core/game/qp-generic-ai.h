/* An opponent for a plugin that brings none: Monte-Carlo tree search over the rules alone. */
#pragma once

#include <qipan.h>

/* Stands in the `ai` slot of such a game. Its own slots are NULL, as they could not know the game.
 */
extern const QpAi qp_generic_ai;

void qp_generic_search (const QpGame *game, const QpPosition *position, QpSearch *search);
