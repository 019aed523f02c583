/* The last lines to and from the engines with one command, while Qipan runs. For any thread. */
#pragma once

#include <glib.h>

typedef struct QpLog QpLog;

/* It is never freed. */
QpLog *qp_log_get (const char *command);

/* @sign is '>' for a line sent, '<' for one heard, and '!' for standard error. @self may be NULL.
 */
void qp_log_add (QpLog *self, char sign, const char *line);
char *qp_log_read (QpLog *self);
