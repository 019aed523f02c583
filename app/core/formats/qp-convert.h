/* The one way out for a record in any format. */
#pragma once

#include "qp-record.h"

/* Whether @format, as it writes @record, has room for the game at @index of its collection. */
gboolean qp_convert_takes (const QpRecord *record, guint index, const QpFormat *format);

/* Writes all those games.
 * *@loss becomes a sentence on what the result lacks, or NULL. That is found by reading it back,
 * so no format has to declare it. */
GBytes *qp_convert (QpRecord *record, const QpFormat *format, char **loss, GError **error);

/* The same from a record as SGF, with the game at @index as its own. The text is a copy that a
 * thread may have to itself. */
GBytes *qp_convert_sgf (GBytes *sgf, guint index, const QpFormat *format, char **loss,
                        GError **error);
void qp_convert_async (GBytes *sgf, const QpFormat *format, GAsyncReadyCallback callback,
                       gpointer user_data);
GBytes *qp_convert_finish (GAsyncResult *result, char **loss, GError **error);
