/* Moves as h8, and games in SGF. */
#pragma once

#include <qipan.h>

#define COLUMN_LETTERS "abcdefghijklmnopqrstuvwxy"

extern const QpNotation gomoku_notation;
extern const QpSetup gomoku_setup;
