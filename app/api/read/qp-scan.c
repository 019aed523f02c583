/* The small pieces of scanning that text formats share. */
#include "qp-format.h"

enum
{
  MAX_DIGITS = 9,
  MAX_REFERENCE = 10
};

const char *
qp_find_word (const char *text, gsize length, const char *word)
{
  gsize word_length = strlen (word);
  char lower = g_ascii_tolower (*word), upper = g_ascii_toupper (*word);

  for (gsize i = 0; i < length && text[i] != '\0'; i++)
    if ((text[i] == lower || text[i] == upper)
        && g_ascii_strncasecmp (text + i, word, word_length) == 0)
      return text + i;
  return NULL;
}

const char *
qp_find_line (const char *text, const char *word)
{
  gboolean at_start = TRUE;

  for (gsize i = 0; i < QP_SNIFF_LENGTH && text[i] != '\0'; i++)
    {
      if (at_start && g_ascii_strncasecmp (text + i, word, strlen (word)) == 0)
        return text + i;
      at_start = text[i] == '\n' || (at_start && g_ascii_isspace (text[i]));
    }
  return NULL;
}

int
qp_parse_numbers (const char *line, int *numbers, int max)
{
  for (int count = 0;; count++)
    {
      int sign, digits = 0;

      while (*line == ' ' || *line == ',' || *line == '\t')
        line++;
      if (*line == '\0' || *line == '\n')
        return count;
      if (count == max)
        return -1;

      sign = *line == '-' ? -1 : 1;
      line += sign < 0;
      for (numbers[count] = 0; g_ascii_isdigit (*line); line++)
        numbers[count] =
          digits++ < MAX_DIGITS ? numbers[count] * 10 + sign * (*line - '0') : sign * G_MAXINT16;
      if (digits == 0)
        return -1;
    }
}

/* The character for what stands between "&" and ";", or 0. */
static gunichar
read_reference (const char *name)
{
  static const struct
  {
    const char *name;
    gunichar character;
  } names[] = {
    { "amp", '&' },  { "lt", '<' },    { "gt", '>' },
    { "quot", '"' }, { "apos", '\'' }, { "nbsp", ' ' },
  };
  gboolean hex = name[0] == '#' && g_ascii_tolower (name[1]) == 'x';
  guint64 number;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (name, names[i].name))
      return names[i].character;
  if (name[0] == '#'
      && g_ascii_string_to_unsigned (name + 1 + hex, hex ? 16 : 10, 1, G_MAXINT, &number, NULL)
      && g_unichar_validate ((gunichar) number))
    return (gunichar) number;
  return 0;
}

char *
qp_unescape_markup (const char *text, gsize length)
{
  GString *plain = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++)
    {
      const char *end =
        text[i] == '&' ? memchr (text + i, ';', MIN (length - i, MAX_REFERENCE)) : NULL;
      g_autofree char *name =
        end != NULL ? g_strndup (text + i + 1, (gsize) (end - text) - i - 1) : NULL;

      if (name != NULL && read_reference (name) != 0)
        {
          g_string_append_unichar (plain, read_reference (name));
          i = (gsize) (end - text);
        }
      else
        g_string_append_c (plain, text[i]);
    }
  return g_string_free (plain, FALSE);
}
