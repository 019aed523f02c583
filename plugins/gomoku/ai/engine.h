/* The computer player: what each level may see, and the start of a search. */
#pragma once

#include <qipan.h>

extern const QpAi gomoku_ai;
