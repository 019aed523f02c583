/* The GTP commands that bring another engine's board to a position. */
#pragma once

#include "rules.h"

/* Appends those that set up @start, for an engine that knows @commands. */
void script_add_setup (GPtrArray *script, const QpPosition *start, const char *const *commands);

void script_add_move (GPtrArray *script, const QpPosition *position, QpSide side, QpMove move);
