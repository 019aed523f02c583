/* Victory by continuous fours: a win in which every reply is forced. */
#pragma once

#include "threats.h"

/* How many plies the side to move needs to make five with at most @max_fours fours before the last
 * one, or 0 if it cannot. @line gets the start of the way. It must have no five to make at once. */
int find_vcf (Threats *threats, QpMeter *meter, int max_fours, QpLine *line);
