/* Which formats there are: SGF, and those that the plugins bring. */
#pragma once

#include "qp-registry.h"

/* SGF, then each of the game's. The array is the caller's, and ends with NULL. */
const QpFormat **qp_formats_list (const QpGame *game);

/* Whether @suffix, in either case and with no dot, is one of the format's. It may be NULL. */
gboolean qp_format_has_suffix (const QpFormat *format, const char *suffix);
char *qp_format_get_suffix (const QpFormat *format);

/* The suffixes of all that can be read, or of all that @game can write, with spaces between. */
char *qp_formats_get_readable (const QpRegistry *registry);
char *qp_formats_get_writable (const QpGame *game);

/* The format that writes @game and has @name as its id or its usual suffix. */
const QpFormat *qp_formats_find_writer (const QpGame *game, const char *name, GError **error);
