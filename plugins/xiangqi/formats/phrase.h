/* A move that names a piece, a direction and a number, as it is printed: in Chinese, in WXF's
 * letters or in Vietnamese, with or without spaces between its parts. */
#pragma once

#include "notation.h"

/* Each reading is four characters for notation_resolve(), or zeros. "P2-5" has both: a soldier
 * retreats in WXF, and a cannon goes sideways in Vietnamese. */
typedef struct
{
  gunichar usual[4];
  gunichar vietnamese[4];
} PrintedMove;

/* Returns the end of the move that starts at @text, or NULL. */
const char *scan_phrase (const char *text, PrintedMove *move);

/* The first character of @text, with wide forms, dashes and spaces folded to ASCII. */
static inline gunichar
read_folded (const char *text)
{
  gunichar c;

  if ((guchar) *text < 0x80)
    return (gunichar) *text;

  c = g_utf8_get_char (text);
  if (c == 0x3000 || c == 0xa0 || c == 0xfeff || c == 0x202f || (c >= 0x2000 && c <= 0x200b))
    return ' ';
  if (c == U'–' || c == U'—' || c == U'−')
    return '-';
  return c >= 0xff01 && c <= 0xff5e ? c - 0xff01 + '!' : c;
}

static inline gboolean
is_one_of (gunichar c, const gunichar *set)
{
  while (*set != 0 && *set != c)
    set++;
  return *set != 0;
}

static inline gboolean
is_digit (gunichar c)
{
  return c >= '0' && c <= '9';
}

static inline gboolean
is_alnum (gunichar c)
{
  return c < 0x80 && g_ascii_isalnum (c);
}

/* Passes over any kind of space, but not the end of a line. */
static inline const char *
skip_spaces (const char *text)
{
  while (is_one_of (read_folded (text), U" \t"))
    text = g_utf8_next_char (text);
  return text;
}
