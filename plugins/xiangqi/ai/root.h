/* Joins one thread's search to its root. */
#pragma once

#include "searcher.h"

/* With every legal move, of which there must be one. */
void root_init (Searcher *self, const QpPosition *position);
