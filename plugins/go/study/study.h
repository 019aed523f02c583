/* Puzzles and lessons, and what a mistake costs. */
#pragma once

#include <qipan.h>

extern const QpStudy go_study;
