/* The computer player: what each level may see, and the start of a search. */
#pragma once

#include <qipan.h>

extern const QpAi gomoku_ai;

/* Between depths, gives the solver a share of the nodes: for a win that the best move or another
 * has, and for a loss that the best walks into. The next depth finds what it proves in the table.
 */
void look_for_threats (QpRoot *root);
