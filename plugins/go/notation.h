/* Moves in GTP coordinates, and games in SGF. */
#pragma once

#include "rules.h"

#define COLUMN_LETTERS "ABCDEFGHJKLMNOPQRSTUVWXYZ"

extern const QpNotation go_notation;
extern const QpSetup go_setup;

/* Of any name, or NULL. Every rule book that counts area is nearer to the Chinese. */
Ruleset read_ruleset (const char *value);
