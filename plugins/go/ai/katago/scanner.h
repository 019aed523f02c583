/* The words and arrays of one of KataGo's network files. After the first fault, which it keeps,
 * every call gives something harmless. */
#pragma once

#include <gio/gio.h>
#include <zlib.h>

typedef struct
{
  gzFile file;
  GCancellable *cancellable;
  GError *error;
  gsize n_floats;
  char word[128];
} KataScanner;

void kata_scanner_open (KataScanner *self, const char *path, GCancellable *cancellable);

/* Checks that the file ends here and is whole. */
gboolean kata_scanner_close (KataScanner *self, GError **error);

/* Unless @holds, or there has been a fault already. The first says that the file is damaged. */
void kata_scanner_expect (KataScanner *self, gboolean holds);
void kata_scanner_require (KataScanner *self, gboolean holds, const char *message);

/* Good until the next call. */
const char *kata_scan_word (KataScanner *self);
void kata_scan_skip (KataScanner *self, int n_words);
float kata_scan_float (KataScanner *self);
int kata_scan_int (KataScanner *self, int least, int most);

/* For g_aligned_free(). NULL after a fault. */
float *kata_scan_floats (KataScanner *self, gsize count);
