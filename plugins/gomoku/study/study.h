/* Puzzles and lessons: their tasks, subjects and goals. */
#pragma once

#include <qipan.h>

extern const QpStudy gomoku_study;
