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

  /* Optional, for qp_lines_read_search(). Waits until `read` would not, and returns TRUE; or
   * returns FALSE as soon as the answer is no longer wanted. */
  gboolean (*wait) (QpLines *self, gint64 deadline);
};

/* For `ask`, in place of `read` while the engine searches. Once the answer is no longer wanted, and
 * unless *@stopped is set already, it sets that and sends @stop, which may be NULL. Read on to the
 * end of the answer as usual: an engine that does not get there in a few seconds is ended. */
QP_API char *qp_lines_read_search (QpLines *self, gint64 deadline, const char *stop,
                                   gboolean *stopped, GError **error);

QP_API void qp_lines_print (QpLines *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Splits @line at any run of white space. */
QP_API GStrv qp_split_words (const char *line);

G_END_DECLS
