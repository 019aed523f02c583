/* The language that Qipan speaks: the system's, or one that the player chose. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *id;      /* of its catalogue */
  const char *name;    /* in itself, so that whoever reads it can find it */
  const char *restart; /* likewise: says that it comes into use at the next start */
} QpLanguage;

/* Ends with a NULL id. */
extern const QpLanguage qp_languages[];

/* The one that serves a locale such as "zh_HK.UTF-8" or "zh-Hans-SG", or NULL. */
const QpLanguage *qp_language_find (const char *locale);

/* Sets the locale and finds the translations. Call it before any thread starts.
 * If @id is NULL or unknown, the system's language is used. */
void qp_language_init (const char *id);
