/* SGF text to trees and back. It knows the syntax, and nothing of any game. */
#pragma once

#include "qp-node.h"

#define QP_MAX_NODES 5000000

/* Where the first game tree starts in @text, or NULL. */
const char *qp_sgf_find_start (const char *text);

/* Reads UTF-8 @text as far as it is sound, adding a sentence to @warnings for any damage.
 * Returns the root of each game. Each node holds at most one move, and a root holds none. */
GPtrArray *qp_sgf_read (const char *text, GPtrArray *warnings, GError **error);

void qp_sgf_write (GString *out, const QpNode *root);
