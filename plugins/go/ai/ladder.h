/* Reads ladders, with captures on the way and ataris from either side. */
#pragma once

#include "goban.h"

/* Lists the liberties of the chain of @stone, up to @most, and returns how many. */
int list_liberties (const Goban *goban, int stone, int *liberties, int most);

/* Whether the chain of @stone, in atari, is lost even if it moves first. */
gboolean ladder_is_hopeless (const Goban *goban, int stone);

/* Whether an atari on @vertex, one of the two liberties of the chain of @stone, takes it. */
gboolean ladder_works (const Goban *goban, int stone, int vertex);
