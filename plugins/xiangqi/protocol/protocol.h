/* UCI and UCCI, as an engine and as its controller. */
#pragma once

#include <qipan.h>

extern const QpProtocol xiangqi_protocol;

void protocol_serve (QpLines *lines, const QpLimits *limits);

/* The number after the word @name, or @fallback. */
static inline gint64
find_number (char *const *words, const char *name, gint64 fallback)
{
  for (; *words != NULL && words[1] != NULL; words++)
    if (g_str_equal (*words, name))
      return g_ascii_strtoll (words[1], NULL, 10);
  return fallback;
}
