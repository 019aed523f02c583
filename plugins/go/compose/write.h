/* A problem as the SGF of a puzzle, with Black to play. */
#pragma once

#include "subject.h"

/* The board is turned by @symmetry, from 0 to 7. */
char *write_puzzle (const Problem *problem, Subject subject, int symmetry);
