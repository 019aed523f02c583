/* Puzzles, and what a mistake costs. */
#pragma once

#include <qipan.h>

extern const QpStudy xiangqi_study;
