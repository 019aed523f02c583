#include "terminal.h"

#define MAX_LINE (1 << 20) /* bytes; the rest of a longer line is dropped */

#ifdef G_OS_WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

/* A console takes UTF-16 whatever its code page. _isatty() would also say yes to NUL. */
static HANDLE
get_console (FILE *stream)
{
  HANDLE handle = (HANDLE) _get_osfhandle (_fileno (stream));

  return GetConsoleMode (handle, &(DWORD){ 0 }) ? handle : NULL;
}

static void
write_console (HANDLE console, const char *text)
{
  glong length = 0;
  g_autofree wchar_t *wide = g_utf8_to_utf16 (text, -1, NULL, &length, NULL);

  WriteConsoleW (console, wide, (DWORD) length, &(DWORD){ 0 }, NULL);
}

static char *
read_console (HANDLE console)
{
  wchar_t line[8192]; /* a console's own line is shorter */
  DWORD length = 0;
  char *text;

  if (!ReadConsoleW (console, line, G_N_ELEMENTS (line), &length, NULL) || length == 0
      || line[0] == 0x1a /* Ctrl+Z */)
    return NULL;

  text = g_utf16_to_utf8 (line, (glong) length, NULL, NULL, NULL);
  return text != NULL ? text : g_strdup ("\n");
}
#else
#include <unistd.h>
#endif

gboolean
terminal_is_interactive (FILE *stream)
{
#ifdef G_OS_WIN32
  return get_console (stream) != NULL;
#else
  return isatty (fileno (stream));
#endif
}

void
terminal_write (FILE *stream, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

#ifdef G_OS_WIN32
  if (get_console (stream) != NULL)
    {
      write_console (get_console (stream), valid);
      return;
    }
#endif
  fputs (valid, stream);
}

/* Not through stdio: a thread that waits there holds a lock that exit() may want. */
char *
terminal_read_line (void)
{
  g_autoptr (GString) line = g_string_new (NULL);
  char byte = 0;

#ifdef G_OS_WIN32
  if (get_console (stdin) != NULL)
    return read_console (get_console (stdin));
#endif
  while (byte != '\n' && read (0, &byte, 1) == 1)
    if (line->len < MAX_LINE)
      g_string_append_c (line, byte);
  return line->len > 0 ? g_string_free (g_steal_pointer (&line), FALSE) : NULL;
}

static void
write_output (const char *text)
{
  terminal_write (stdout, text);
}

static void
write_error (const char *text)
{
  terminal_write (stderr, text);
}

void
terminal_init (void)
{
#ifdef G_OS_WIN32
  /* So that a script gets the same bytes on every system. */
  _setmode (_fileno (stdin), _O_BINARY);
  _setmode (_fileno (stdout), _O_BINARY);
  _setmode (_fileno (stderr), _O_BINARY);
#endif
  g_set_print_handler (write_output);
  g_set_printerr_handler (write_error);
}
