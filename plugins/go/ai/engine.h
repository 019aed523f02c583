/* The computer player: levels, which moves are worth a search, and when to pass. */
#pragma once

#include <qipan.h>

extern const QpAi go_ai;
