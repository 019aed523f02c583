/* The count, by area or by territory, once the dead stones are known. */
#pragma once

#include "rules.h"

extern const QpScoring go_scoring;

/* Gives each point the side that alone surrounds it once the @dead are gone, or QP_SIDE_NONE.
 * Points with living stones have none. */
void find_territory (const Goban *goban, const guint8 *dead, QpSide *territory);

/* Marks the stones that are in seki, and their eyes. */
void find_seki (const Goban *goban, const guint8 *dead, guint8 *seki);
