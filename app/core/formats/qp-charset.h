/* What bytes say of their own character encoding, and what uchardet makes of them. */
#pragma once

#include <glib.h>

/* Files named for a small character set routinely use its larger successor. */
const char *qp_charset_widen (const char *name);
gboolean qp_charset_is_east_asian (const char *name); /* which may be NULL */

/* The encoding that a byte-order mark, or the zeros of UTF-16, show; or NULL. */
const char *qp_charset_find_mark (const char *data, gsize size);

/* The encoding that the text names, if there is such a one; or NULL. */
char *qp_charset_find_declared (const char *data, gsize size);

/* uchardet's answer, or NULL. *@ample is whether it had enough text to be believed. */
char *qp_charset_detect (const char *data, gsize size, gboolean *ample);
