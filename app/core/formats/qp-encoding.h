/* Turns text in any common encoding into UTF-8, before anything parses it. */
#pragma once

#include "qp-node-private.h"

#include <qipan.h>

/* The encodings that a player may choose among, by their usual names. */
extern const QpChoice qp_encoding_choices[];

typedef struct
{
  char *encoding;    /* if this is NULL, decoding finds one and sets it */
  const char *usual; /* what the format implies, or NULL */
  gboolean in_doubt; /* nothing settled which encoding it is */
  gboolean damaged;  /* some bytes became U+FFFD */
} QpDecoding;

/* A mark or a declaration in the text decides, unless the text plainly belies it; then uchardet
 * does. The result has no mark, and its lines end in "\n". */
GString *qp_decode (GBytes *bytes, QpDecoding *decoding, GError **error);

/* Likewise for the values in trees that were read from a binary format. */
gboolean qp_decode_trees (GPtrArray *roots, QpDecoding *decoding, GError **error);

void qp_decoding_clear (QpDecoding *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (QpDecoding, qp_decoding_clear)
