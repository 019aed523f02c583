/* Turns text in any common encoding into UTF-8, before anything parses it. */
#pragma once

#include "qp-node-private.h"

#include <qipan.h>

/* The encodings that a player may choose among, by their usual names. */
extern const QpChoice qp_encoding_choices[];

/* With no *@encoding it goes by a byte-order mark, then by whether the text is UTF-8, and last by
 * a guess that weighs SGF's CA[]; and sets *@encoding to what it chose. What cannot be decoded
 * becomes U+FFFD, with a note in @warnings. The result has no mark, and its lines end in "\n". */
GString *qp_decode (GBytes *bytes, char **encoding, GPtrArray *warnings, GError **error);

/* Likewise for the values in trees that were read from a binary format, whose @usual encoding may
 * be NULL. */
gboolean qp_decode_trees (GPtrArray *roots, const char *usual, char **encoding, GPtrArray *warnings,
                          GError **error);
