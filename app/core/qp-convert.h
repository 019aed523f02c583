/* The one way out for a record in any format. It blocks. */
#pragma once

#include "qp-record.h"

/* Writes all the games of the record's collection that @format can hold, or else the record's own.
 * *@loss becomes a sentence on what the result lacks, or NULL. That is found by reading it back,
 * so no format has to declare it. */
GBytes *qp_convert (QpRecord *record, const QpFormat *format, char **loss, GError **error);
