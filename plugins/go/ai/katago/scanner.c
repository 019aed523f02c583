#include "scanner.h"

#include "ai/kernels.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

#define MAX_FLOATS 250000000

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

void
kata_scanner_require (KataScanner *self, gboolean holds, const char *message)
{
  if (!holds && self->error == NULL)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
}

void
kata_scanner_expect (KataScanner *self, gboolean holds)
{
  if (!holds && self->error == NULL)
    kata_scanner_require (self, FALSE,
                          gzeof (self->file) ? _ ("The network's file is cut short")
                                             : _ ("The network's file is damaged"));
}

void
kata_scanner_open (KataScanner *self, const char *path, GCancellable *cancellable)
{
  int descriptor = g_open (path, O_RDONLY | O_BINARY, 0);

  *self = (KataScanner){ .cancellable = cancellable };
  if (descriptor < 0)
    g_set_error_literal (&self->error, G_IO_ERROR, (int) g_io_error_from_errno (errno),
                         g_strerror (errno));
  else
    self->file = gzdopen (descriptor, "rb");
}

/* zlib compares the checksum when it reaches the end. */
gboolean
kata_scanner_close (KataScanner *self, GError **error)
{
  int next = -1, status = Z_OK;

  while (self->error == NULL && (next = gzgetc (self->file)) >= 0 && g_ascii_isspace (next))
    continue;
  if (self->file != NULL)
    gzerror (self->file, &status);
  kata_scanner_expect (self, next < 0 && status == Z_OK);
  g_clear_pointer (&self->file, gzclose);
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static int
skip_space (KataScanner *self)
{
  int next;

  while ((next = gzgetc (self->file)) >= 0 && g_ascii_isspace (next))
    continue;
  return next;
}

const char *
kata_scan_word (KataScanner *self)
{
  gsize length = 0;

  if (self->error == NULL)
    for (int next = skip_space (self);
         next >= 0 && !g_ascii_isspace (next) && length < sizeof self->word - 1;
         next = gzgetc (self->file))
      self->word[length++] = (char) next;
  self->word[length] = '\0';
  kata_scanner_expect (self, length > 0);
  return self->word;
}

void
kata_scan_skip (KataScanner *self, int n_words)
{
  for (; n_words > 0; n_words--)
    kata_scan_word (self);
}

float
kata_scan_float (KataScanner *self)
{
  char *end;
  double number = g_ascii_strtod (kata_scan_word (self), &end);

  kata_scanner_expect (self, *end == '\0' && fabs (number) < 1e9);
  return self->error == NULL ? (float) number : 0;
}

int
kata_scan_int (KataScanner *self, int least, int most)
{
  gint64 number = least;

  kata_scanner_expect (
    self, g_ascii_string_to_signed (kata_scan_word (self), 10, least, most, &number, NULL));
  return (int) number;
}

/* An array is either words, or bytes after a mark. */
float *
kata_scan_floats (KataScanner *self, gsize count)
{
  float *floats;
  char mark[5];

  self->n_floats += count;
  kata_scanner_require (self, self->n_floats <= MAX_FLOATS,
                        _ ("The network is too large: Qipan takes up to 250 million weights"));
  if (self->error != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return NULL;

  floats = new_floats (count);
  if (gzungetc (skip_space (self), self->file) == '@')
    kata_scanner_expect (self, gzfread (mark, sizeof mark, 1, self->file) == 1
                                 && memcmp (mark, "@BIN@", sizeof mark) == 0
                                 && gzfread (floats, sizeof *floats, count, self->file) == count);
  else
    for (gsize i = 0; i < count && self->error == NULL; i++)
      floats[i] = kata_scan_float (self);

  for (gsize i = 0; i < count && self->error == NULL; i++)
    if (!isfinite (floats[i]))
      kata_scanner_expect (self, FALSE);
  if (self->error != NULL)
    g_clear_pointer (&floats, g_aligned_free);
  return floats;
}
