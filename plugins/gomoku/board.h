/* The board as it is drawn. */
#pragma once

#include <qipan.h>

extern const QpBoard gomoku_board;
