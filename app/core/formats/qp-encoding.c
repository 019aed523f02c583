#include "qp-encoding.h"

#include "qp-charset.h"

#include <errno.h>
#include <glib/gi18n.h>

#define REPLACEMENT "\xef\xbf\xbd"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SAMPLE_SIZE 65536

const QpChoice qp_encoding_choices[] = {
  { "UTF-8", N_ ("Unicode (UTF-8)") },
  { "GB18030", N_ ("Simplified Chinese (GB18030)") },
  { "Big5", N_ ("Traditional Chinese (Big5)") },
  { "Shift_JIS", N_ ("Japanese (Shift-JIS)") },
  { "EUC-JP", N_ ("Japanese (EUC-JP)") },
  { "EUC-KR", N_ ("Korean (EUC-KR)") },
  { "ISO-8859-1", N_ ("Western (Latin-1)") },
  { "CP1251", N_ ("Cyrillic (Windows-1251)") },
  { "UTF-16LE", N_ ("Unicode (UTF-16LE)") },
  { "UTF-16BE", N_ ("Unicode (UTF-16BE)") },
  { NULL },
};

typedef struct
{
  GIConv iconv;
  gsize n_faults;
  gsize n_wide; /* characters beyond ASCII that decoded */
} Decoder;

static gboolean
decoder_init (Decoder *self, const char *encoding, GError **error)
{
  *self = (Decoder){ g_iconv_open ("UTF-8", qp_charset_widen (encoding)) };
  return (gintptr) self->iconv != -1
         || qp_fail (error, QP_ERROR_INVALID, _ ("There is no encoding called “%s”"), encoding);
}

static void
append_text (Decoder *self, GString *out, char *text, gsize length)
{
  gsize kept = 0;

  for (gsize i = 0; i < length; i++)
    {
      self->n_wide += (guchar) text[i] >= 0xc0;
      if (text[i] != '\0')
        text[kept++] = text[i];
    }
  g_string_append_len (out, text, (gssize) kept);
}

/* Half a character at the very end is dropped: fields of a fixed size cut names so. */
static GString *
convert (Decoder *self, const char *data, gsize size)
{
  GString *text = g_string_sized_new (size);
  char *in = (char *) data;

  while (size > 0)
    {
      char buffer[4096];
      char *out = buffer;
      gsize room = sizeof buffer;
      int fault = g_iconv (self->iconv, &in, &size, &out, &room) == (gsize) -1 ? errno : 0;

      append_text (self, text, buffer, sizeof buffer - room);
      if (fault == EINVAL)
        break;
      if (fault != 0 && fault != E2BIG && size > 0)
        {
          g_string_append (text, REPLACEMENT);
          self->n_faults++;
          in++;
          size--;
        }
    }

  /* iconv lets through some sequences that GLib does not count as UTF-8. */
  if (!g_utf8_validate_len (text->str, text->len, NULL))
    {
      g_autofree char *valid = g_utf8_make_valid (text->str, (gssize) text->len);

      g_string_assign (text, valid);
    }
  return text;
}

static void
decoder_finish (Decoder *self, const char *encoding, GPtrArray *warnings)
{
  g_iconv_close (self->iconv);
  if (self->n_faults > 0 && warnings != NULL)
    g_ptr_array_add (
      warnings,
      g_strdup_printf (_ ("Some characters are not valid %s, and were replaced"), encoding));
}

/* A name cut in mid-character is no reason to doubt the encoding of all the rest. */
static gboolean
fits (const char *data, gsize size, const char *encoding)
{
  gsize start = 0;
  Decoder decoder;

  if (!decoder_init (&decoder, encoding, NULL))
    return FALSE;

  while (start < size && (guchar) data[start] < 0x80)
    start++;
  g_string_free (convert (&decoder, data + start, MIN (size - start, (gsize) SAMPLE_SIZE * 16)),
                 TRUE);
  decoder_finish (&decoder, encoding, NULL);
  return decoder.n_faults * 4 <= decoder.n_wide;
}

/* With no mark, it shows in the zeros beside the ASCII that every format has. */
static const char *
find_utf16 (const char *data, gsize size)
{
  gsize span = MIN (size, SAMPLE_SIZE), zeros[2] = { 0 };

  if (size >= 2 && memcmp (data, "\xff\xfe", 2) == 0)
    return "UTF-16LE";
  if (size >= 2 && memcmp (data, "\xfe\xff", 2) == 0)
    return "UTF-16BE";

  for (gsize i = 0; i + 1 < span; i += 2)
    if ((data[i] == 0) != (data[i + 1] == 0))
      zeros[data[i] != 0]++;
  if (MAX (zeros[0], zeros[1]) < MAX (2, span / 16)
      || MIN (zeros[0], zeros[1]) * 2 > MAX (zeros[0], zeros[1]))
    return NULL;
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static char *
find_declared (const char *data, gsize size)
{
  gssize span = (gssize) MIN (size, SAMPLE_SIZE);
  const char *start = g_strstr_len (data, span, "CA[");
  const char *end = start != NULL ? g_strstr_len (start, span - (start - data), "]") : NULL;
  g_autofree char *name =
    end != NULL ? g_strstrip (g_strndup (start + 3, (gsize) (end - start - 3))) : NULL;

  if (name == NULL || *name == '\0'
      || name[strspn (name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_")] != '\0')
    return NULL;
  return g_steal_pointer (&name);
}

static gboolean
keeps_ascii (const char *encoding)
{
  g_autofree char *sample = g_convert ("(;A[])", -1, "UTF-8", encoding, NULL, NULL, NULL);

  return g_strcmp0 (sample, "(;A[])") == 0;
}

static char *
choose_encoding (const char *data, gsize size)
{
  g_autofree char *declared = find_declared (data, size);

  if (fits (data, size, "UTF-8") || (size >= 3 && memcmp (data, BYTE_ORDER_MARK, 3) == 0))
    return g_strdup ("UTF-8");

  /* Nobody declares an unusual encoding by accident. */
  if (declared != NULL && !qp_charset_is_guessed (declared) && keeps_ascii (declared)
      && fits (data, size, declared))
    return g_steal_pointer (&declared);
  return g_strdup (qp_charset_guess (data, size, declared));
}

/* Any of LF, CR, CRLF and LFCR is one line break. So is CRCRLF, which converting twice makes. */
static void
unify_line_breaks (GString *text)
{
  char *out = memchr (text->str, '\r', text->len);

  if (out == NULL)
    return;

  out -= out > text->str && out[-1] == '\n';
  for (const char *c = out; *c != '\0'; c++)
    {
      char kept = *c == '\r' ? '\n' : *c;

      if (c[0] == '\r' && c[1] == '\r' && c[2] == '\n')
        c += 2;
      else if (kept == '\n' && c[1] == '\r' + '\n' - c[0]
               && !(c[1] == '\r' && c[2] == '\n' && c[3] != '\r'))
        c++;
      *out++ = kept;
    }
  g_string_truncate (text, (gsize) (out - text->str));
}

GString *
qp_decode (GBytes *bytes, char **encoding, GPtrArray *warnings, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  Decoder decoder;
  GString *text;

  if (*encoding == NULL && (size == 0 || g_utf8_validate_len (data, size, NULL)))
    {
      *encoding = g_strdup ("UTF-8");
      text = g_string_new_len (data, (gssize) size);
    }
  else
    {
      if (*encoding == NULL)
        *encoding = find_utf16 (data, size) != NULL ? g_strdup (find_utf16 (data, size))
                                                    : choose_encoding (data, size);
      if (!decoder_init (&decoder, *encoding, error))
        return NULL;
      text = convert (&decoder, data, size);
      decoder_finish (&decoder, *encoding, warnings);
    }

  if (g_str_has_prefix (text->str, BYTE_ORDER_MARK))
    g_string_erase (text, 0, strlen (BYTE_ORDER_MARK));
  unify_line_breaks (text);
  return text;
}

static gboolean
is_ascii (const QpProps *props)
{
  const char *id, *value;

  for (gsize cursor = 0; qp_props_next (props, &cursor, &id, &value);)
    if (!g_str_is_ascii (value))
      return FALSE;
  return TRUE;
}

static char *
choose_for_trees (GPtrArray *roots, const char *usual)
{
  g_autoptr (GString) sample = g_string_new (NULL);
  const char *id, *value;

  for (guint i = 0; i < roots->len; i++)
    for (QpNode *node = g_ptr_array_index (roots, i); node != NULL && sample->len < SAMPLE_SIZE;
         node = qp_node_next (node))
      for (gsize cursor = 0; qp_props_next (&node->props, &cursor, &id, &value);)
        if (!g_str_is_ascii (value))
          g_string_append_c (g_string_append (sample, value), '\n');

  if (g_utf8_validate (sample->str, -1, NULL))
    return g_strdup ("UTF-8");
  return g_strdup (qp_charset_guess (sample->str, sample->len, usual));
}

static void
decode_props (Decoder *decoder, QpProps *props)
{
  QpProps decoded = { 0 };
  const char *id, *value;

  for (gsize cursor = 0; qp_props_next (props, &cursor, &id, &value);)
    {
      g_autoptr (GString) text =
        g_str_is_ascii (value) ? NULL : convert (decoder, value, strlen (value));

      qp_props_add (&decoded, id, text != NULL ? g_strchomp (text->str) : value);
    }
  qp_props_clear (props);
  *props = decoded;
}

gboolean
qp_decode_trees (GPtrArray *roots, const char *usual, char **encoding, GPtrArray *warnings,
                 GError **error)
{
  Decoder decoder;

  if (*encoding == NULL)
    *encoding = choose_for_trees (roots, usual);
  if (!decoder_init (&decoder, *encoding, error))
    return FALSE;

  for (guint i = 0; i < roots->len; i++)
    for (QpNode *node = g_ptr_array_index (roots, i); node != NULL; node = qp_node_next (node))
      if (!is_ascii (&node->props))
        decode_props (&decoder, &node->props);
  decoder_finish (&decoder, *encoding, warnings);
  return TRUE;
}
