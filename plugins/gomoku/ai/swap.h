/* The computer's part in an opening rule. */
#pragma once

#include "searcher.h"

/* Reports a move if the opening rule has a say in it. Otherwise the ordinary search is to choose.
 */
gboolean choose_opening_move (Searcher *searcher, const QpPosition *position, QpSearch *search);
