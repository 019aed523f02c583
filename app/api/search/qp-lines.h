/* Lines of text to and from another program. The shell supplies them to a game's protocol. */
#pragma once

#include "qp-types.h"

G_BEGIN_DECLS

typedef struct QpLines QpLines;

struct QpLines
{
  /* Any thread may send. */
  void (*send) (QpLines *self, const char *line);

  /* The next line, with no line end; or NULL and why. @deadline is a monotonic time. */
  char *(*read) (QpLines *self, gint64 deadline, GError **error);

  /* Optional, for `serve`. Appends the positions of the record at @path to @positions: the start,
   * and that after each move. */
  gboolean (*replay) (QpLines *self, const char *path, GPtrArray *positions, GError **error);
};

QP_API void qp_lines_print (QpLines *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Splits @line at any run of white space. */
QP_API GStrv qp_split_words (const char *line);

G_END_DECLS
