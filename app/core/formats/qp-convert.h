/* The one way out for a record in any format. */
#pragma once

#include "qp-record.h"

/* Writes all the games of the record's collection that @format can hold, or else the record's own.
 * *@loss becomes a sentence on what the result lacks, or NULL. That is found by reading it back,
 * so no format has to declare it. */
GBytes *qp_convert (QpRecord *record, const QpFormat *format, char **loss, GError **error);

/* The same in a thread, from a record as SGF: the text is a copy that the thread has to itself. */
void qp_convert_async (GBytes *sgf, const QpFormat *format, GAsyncReadyCallback callback,
                       gpointer user_data);
GBytes *qp_convert_finish (GAsyncResult *result, char **loss, GError **error);
