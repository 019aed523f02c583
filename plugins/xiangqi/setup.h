/* Positions that are set up: in SGF, where FEN[] holds them, and by hand. */
#pragma once

#include <qipan.h>

extern const QpSetup xiangqi_setup;

gboolean setup_read (QpPosition *position, const QpProps *node, GError **error);
