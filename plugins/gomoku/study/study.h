/* Puzzles: wins by fours alone, and by threes and fours. */
#pragma once

#include <qipan.h>

extern const QpStudy gomoku_study;
