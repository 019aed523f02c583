/* SGF text to trees and back. It knows the syntax, and nothing of any game. */
#pragma once

#include "qp-reader-private.h"

/* Each node that it reads holds at most one move, and a root holds none. */
extern const QpFormat qp_sgf_format;

/* Writes @top and all below it as one game. */
void qp_sgf_write (GString *out, const QpNode *top);

/* The same, a little at a time. Set `out`, `top`, and `next` to `top`; the rest may stay zero. */
typedef struct
{
  GString *out;
  const QpNode *top;
  const QpNode *next;   /* NULL once it is done */
  const QpProps *extra; /* for the first node, after its own */
  const QpNode *marked; /* gets QC[] */
  gsize line_start;
} QpSgfWriter;

/* Writes up to @n_nodes, and returns how many. */
gsize qp_sgf_writer_run (QpSgfWriter *self, gsize n_nodes);
