/* The ways in which PGN is written. */
#pragma once

#include "formats.h"

gboolean write_chinese_pgn (GString *out, const QpNode *root, const QpPosition *position,
                            GError **error);
gboolean write_gb18030_pgn (GString *out, const QpNode *root, const QpPosition *position,
                            GError **error);
gboolean write_iccs_pgn (GString *out, const QpNode *root, const QpPosition *position,
                         GError **error);
