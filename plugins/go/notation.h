/* Moves in GTP coordinates, and games in SGF. */
#pragma once

#include "rules.h"

#define COLUMN_LETTERS "ABCDEFGHJKLMNOPQRSTUVWXYZ"

extern const QpNotation go_notation;
extern const QpSetup go_setup;
