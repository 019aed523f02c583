/* The board as it is drawn: lines, river, palaces and file numbers. */
#pragma once

#include <qipan.h>

extern const QpBoard xiangqi_board;
