/* A file that is only ever added to, a line at a time. So a crash or a damaged block costs only the
 * lines that it touches, and several copies of Qipan can share the file.
 *
 * A line is words, with "%" escapes, and then a semicolon to show that the last is whole. */
#pragma once

#include "qp-write-queue.h"

typedef void (*QpLogLineFunc) (char **words, guint n_words, gpointer user_data);

/* Calls @func for each whole line. A @size of -1 reads up to a NUL. */
void qp_log_file_parse (const char *text, gssize size, QpLogLineFunc func, gpointer user_data);

/* A line of the @words, none of them empty, and then the Unix @time. */
char *qp_log_file_make_line (const char *const *words, gint64 time);
gboolean qp_log_file_parse_time (const char *word, gint64 *time);

/* Adds all of the @lines or none, after whatever a crash has left. It makes the file's folder, and
 * blocks. The second ends in qp_write_queue_write_finish(). */
gboolean qp_log_file_append (GFile *file, const char *lines, GError **error);
void qp_log_file_append_async (GFile *file, const char *lines, QpWriteQueue *queue,
                               GAsyncReadyCallback callback, gpointer user_data);
