/* Another program, talked to in lines of text. It opens no console window and does not outlive
 * Qipan. The calls block, so they are for a thread of its own. */
#pragma once

#include "qp-log.h"

#include <gio/gio.h>

typedef struct QpChild QpChild;

#define QP_CHILD_MAX_LINE (16 << 20) /* bytes; the rest of a longer line is dropped */

/* Splits a command line as a shell would. The path of a program is taken whole, spaces and all. */
gboolean qp_child_split_command (const char *text, GStrv *words, GError **error);

/* The second keeps all that is said in @log, which may be NULL. */
QpChild *qp_child_start (const char *const *argv, GError **error);
QpChild *qp_child_start_logged (const char *const *argv, QpLog *log, GError **error);

/* Ends the program, without waiting. It gets what has been sent and then the end of its input, and
 * has two seconds to go by itself, even if Qipan exits meanwhile. */
void qp_child_free (QpChild *self);

/* A line break in @line is sent as a space. If the program has gone, the next read says so. */
void qp_child_send (QpChild *self, const char *line);

/* Waits until the monotonic time @deadline at most, and returns whether a read would not wait. */
gboolean qp_child_wait (QpChild *self, gint64 deadline);

/* For how long after the last line was sent it has gone on writing to its standard error. */
GTimeSpan qp_child_get_busy_time (QpChild *self);

/* The next line, as valid UTF-8 with no line end. Fails with G_IO_ERROR_TIMED_OUT at @deadline, and
 * with G_IO_ERROR_CLOSED once the program has ended. Either error has its last words. */
char *qp_child_read (QpChild *self, gint64 deadline, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpChild, qp_child_free)
