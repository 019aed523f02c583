/* What the window and the command line both say about a LAN game. */
#pragma once

#include "qp-lan.h"

/* What became of the game's offer, or NULL. */
char *qp_describe_answer (const QpLanGame *game, QpSide own_side);

/* The one thing that the player most needs to know now. */
char *qp_lan_describe (QpLan *lan);
