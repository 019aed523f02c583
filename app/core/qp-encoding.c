#include "qp-encoding.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <uchardet.h>

#define REPLACEMENT "\xef\xbf\xbd"
#define SAMPLE_SIZE 65536

typedef struct
{
  GString *text;
  gsize n_faults;
  gsize n_wide; /* characters beyond ASCII that decoded */
} Decoded;

/* Files named for a small character set routinely use its larger successor. */
static const char *
widen_encoding (const char *name)
{
  static const char *const pairs[][2] = {
    { "GB2312", "GB18030" },    { "GBK", "GB18030" },     { "EUC-CN", "GB18030" },
    { "SHIFT_JIS", "CP932" },   { "SHIFT-JIS", "CP932" }, { "SJIS", "CP932" },
    { "EUC-KR", "CP949" },      { "UHC", "CP949" },       { "BIG5", "CP950" },
    { "ISO-8859-1", "CP1252" }, { "UTF8", "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (g_ascii_strcasecmp (name, pairs[i][0]) == 0)
      return pairs[i][1];
  return name;
}

static void
append_text (Decoded *decoded, const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    {
      decoded->n_wide += (guchar) text[i] >= 0xc0;
      if (text[i] != '\0')
        g_string_append_c (decoded->text, text[i]);
    }
}

/* The result's text is NULL if the system does not know @encoding. */
static Decoded
convert (const char *data, gsize size, const char *encoding)
{
  GIConv converter = g_iconv_open ("UTF-8", widen_encoding (encoding));
  Decoded decoded = { NULL };
  char *in = (char *) data;

  if ((gintptr) converter == -1)
    return decoded;

  decoded.text = g_string_sized_new (size);
  while (size > 0)
    {
      char buffer[4096];
      char *out = buffer;
      gsize room = sizeof buffer;
      gboolean stuck = g_iconv (converter, &in, &size, &out, &room) == (gsize) -1 && errno != E2BIG;

      append_text (&decoded, buffer, sizeof buffer - room);
      if (stuck && size > 0)
        {
          g_string_append (decoded.text, REPLACEMENT);
          decoded.n_faults++;
          in++;
          size--;
        }
    }
  g_iconv_close (converter);
  return decoded;
}

/* A name cut in mid-character is no reason to doubt the encoding of all the rest. */
static gboolean
fits (const char *data, gsize size, const char *encoding)
{
  Decoded decoded = convert (data, MIN (size, (gsize) SAMPLE_SIZE * 64), encoding);

  if (decoded.text == NULL)
    return FALSE;
  g_string_free (decoded.text, TRUE);
  return decoded.n_faults * 4 <= decoded.n_wide;
}

static const char *
find_utf16 (const char *data, gsize size)
{
  if (size < 4)
    return NULL;
  if (memcmp (data, "\xff\xfe", 2) == 0 || (data[0] != 0 && data[1] == 0 && data[3] == 0))
    return "UTF-16LE";
  if (memcmp (data, "\xfe\xff", 2) == 0 || (data[0] == 0 && data[1] != 0 && data[2] == 0))
    return "UTF-16BE";
  return NULL;
}

static char *
find_declared (const char *data, gsize size)
{
  gssize span = (gssize) MIN (size, SAMPLE_SIZE);
  const char *start = g_strstr_len (data, span, "CA[");
  const char *end = start != NULL ? g_strstr_len (start, span - (start - data), "]") : NULL;

  return end != NULL && end > start + 3
           ? g_strstrip (g_strndup (start + 3, (gsize) (end - start - 3)))
           : NULL;
}

/* The detector does better without the moves, so it gets only the stretches that are not ASCII. */
static char *
detect (const char *data, gsize size)
{
  g_autoptr (GString) sample = g_string_new (NULL);
  uchardet_t detector = uchardet_new ();
  gsize last_wide = 0;
  char *name;

  for (gsize i = 0; i < size && sample->len < SAMPLE_SIZE; i++)
    {
      if ((guchar) data[i] >= 0x80)
        last_wide = i + 1;
      if (last_wide > 0 && i < last_wide + 2)
        g_string_append_c (sample, data[i]);
    }

  uchardet_handle_data (detector, sample->str, sample->len);
  uchardet_data_end (detector);
  name = g_strdup (uchardet_get_charset (detector));
  uchardet_delete (detector);
  return name;
}

static gboolean
is_double_byte (const char *name)
{
  static const char *const names[] = { "GB18030", "CP932", "CP949", "CP950", "EUC-JP", NULL };

  return g_strv_contains (names, widen_encoding (name));
}

/* European text has its accented letters one at a time; Asian text has its bytes in pairs. */
static gboolean
looks_european (const char *data, gsize size)
{
  gsize alone = 0, paired = 0;

  for (gsize i = 0; i + 1 < size; i++)
    if ((guchar) data[i] >= 0x80)
      {
        gboolean pair = (guchar) data[++i] >= 0x80;

        paired += pair;
        alone += !pair;
      }
  return alone > 2 * paired;
}

/* Too little text leaves the detector unsure. Then the encoding in which all the pairs are everyday
 * characters is the likeliest, and Shift-JIS shows itself by lead bytes that the others lack. */
static const char *
guess_asian (const char *data, gsize size)
{
  gsize low_leads = 0, low_trails = 0, pairs = 0;

  for (gsize i = 0; i + 1 < size; i++)
    if ((guchar) data[i] >= 0x80)
      {
        pairs++;
        low_leads += (guchar) data[i] < 0xa1;
        low_trails += (guchar) data[++i] < 0x80;
      }

  if (low_leads * 2 > pairs)
    return "CP932";
  return low_leads == 0 && low_trails * 5 > pairs ? "CP950" : "GB18030";
}

static char *
choose_encoding (const char *data, gsize size)
{
  g_autofree char *declared = find_declared (data, size);
  g_autofree char *detected = NULL;

  if (find_utf16 (data, size) != NULL)
    return g_strdup (find_utf16 (data, size));
  if (fits (data, size, "UTF-8"))
    return g_strdup ("UTF-8");

  /* Latin-1 fits anything, and is what programs declare when they do not know. */
  if (declared != NULL && !g_str_equal (widen_encoding (declared), "CP1252")
      && g_ascii_strncasecmp (declared, "UTF", 3) != 0 && fits (data, size, declared))
    return g_steal_pointer (&declared);

  detected = detect (data, size);
  if (is_double_byte (detected) && !g_str_equal (detected, "GB18030")
      && fits (data, size, detected))
    return g_steal_pointer (&detected);
  if (looks_european (data, size))
    return g_strdup ("CP1252");
  if (fits (data, size, guess_asian (data, size)))
    return g_strdup (guess_asian (data, size));
  return g_strdup (fits (data, size, "GB18030") ? "GB18030" : "CP1252");
}

char *
qp_decode (GBytes *bytes, const char *encoding, GPtrArray *warnings, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *chosen = NULL;
  Decoded decoded;

  if (size == 0)
    return g_strdup ("");
  if (encoding == NULL && g_utf8_validate_len (data, size, NULL))
    return g_strndup (data, size);

  if (encoding == NULL)
    encoding = chosen = choose_encoding (data, size);
  decoded = convert (data, size, encoding);
  if (decoded.text == NULL)
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("There is no encoding called “%s”"), encoding);
      return NULL;
    }

  if (decoded.n_faults > 0)
    g_ptr_array_add (
      warnings,
      g_strdup_printf (_ ("Some characters are not valid %s, and were replaced"), encoding));

  /* iconv lets through some sequences that GLib does not count as UTF-8. */
  if (!g_utf8_validate_len (decoded.text->str, decoded.text->len, NULL))
    {
      g_autoptr (GString) loose = decoded.text;

      return g_utf8_make_valid (loose->str, (gssize) loose->len);
    }
  return g_string_free (decoded.text, FALSE);
}
