/* The computer player. */
#pragma once

#include <qipan.h>

/* The score at which the odds of winning are e to 1. */
#define WINRATE_SCALE 220

extern const QpAi xiangqi_ai;
