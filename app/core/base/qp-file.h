/* Reading a whole file, and replacing one safely. These block: call them off the main loop. */
#pragma once

#include <qipan.h>

#define QP_MAX_FILE_MB 256

/* The file's name, fit to show. */
char *qp_file_get_title (GFile *file);

/* What follows the last dot of its name, in lower case; or "". */
char *qp_file_get_suffix (GFile *file);

GBytes *qp_file_read (GFile *file, GCancellable *cancellable, GError **error);

/* Replaces @file in one step, so that any failure leaves the old one whole. */
gboolean qp_file_replace (GFile *file, GBytes *bytes, GError **error);
