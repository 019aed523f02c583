/* What the window and the command line both say about a LAN game. */
#pragma once

#include "qp-lan.h"

/* "Go · 9×9 · Japanese · 10 min", from the terms in @message. */
char *qp_describe_terms (const QpGame *plugin, const QpMessage *message);
char *qp_describe_other_version (int protocol);
char *qp_describe_missing_plugin (const char *id);

/* What became of the round's offer, or NULL. */
char *qp_describe_answer (const QpLanGame *game, QpSide own_side);

/* The one thing that the player most needs to know now. */
char *qp_lan_describe (QpLan *lan);
