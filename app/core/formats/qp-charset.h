/* Finds the character encoding of text that is not UTF-8. */
#pragma once

#include <glib.h>

/* Files named for a small character set routinely use its larger successor. */
const char *qp_charset_widen (const char *name);

/* The likeliest legacy encoding of @data. @declared, which may be NULL, is what the file claims:
 * it settles a close call, but files often claim wrongly. */
const char *qp_charset_guess (const char *data, gsize size, const char *declared);

/* Whether @name is among those that the guess weighs. */
gboolean qp_charset_is_guessed (const char *name);
