/* Turns a text file in any common encoding into UTF-8, before anything parses it. */
#pragma once

#include <qipan.h>

/* With no @encoding it goes by a byte-order mark, then by whether the text is UTF-8, then by SGF's
 * CA[], and last by a guess. What cannot be decoded becomes U+FFFD, with a note in @warnings. */
char *qp_decode (GBytes *bytes, const char *encoding, GPtrArray *warnings, GError **error);
