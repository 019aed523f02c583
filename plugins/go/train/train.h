/* The commands of go-train. */
#pragma once

#include "training.h"

/* Writes samples for fit.py, until nobody reads them. */
void run_label (char **arguments);

/* How often a network names the move played, and how fast it is. */
void run_predict (char **arguments);

/* Writes a network's opinion of the last position of each game. */
void run_judge (char **arguments);
