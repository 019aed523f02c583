/* A child for test-child. It first prints its arguments, and then obeys lines of input. */
#include <glib.h>
#include <stdio.h>

#ifdef G_OS_WIN32
#include <windows.h>
#endif

static gboolean
has_console_window (void)
{
#ifdef G_OS_WIN32
  return GetConsoleWindow () != NULL;
#else
  return FALSE;
#endif
}

int
main (int argc, char **argv)
{
#ifdef G_OS_WIN32
  g_auto (GStrv) words = g_win32_get_command_line ();
#else
  g_auto (GStrv) words = g_strdupv (argv);
#endif
  char line[256];

  for (char **word = words + 1; *word != NULL; word++)
    printf ("%s\n", *word);

  while (fflush (stdout) == 0 && fgets (line, sizeof line, stdin) != NULL)
    if (g_str_equal (line, "window?\n"))
      printf ("%s\n", has_console_window () ? "yes" : "no");
    else if (g_str_equal (line, "long\n"))
      printf ("%*s\n%*s\nshort\n", 1000000, "x", 17 << 20, "x");
    else if (g_str_equal (line, "flood\n"))
      while (printf ("more\n") > 0)
        continue;
    else if (g_str_equal (line, "hang\n"))
      g_usleep (G_USEC_PER_SEC * 600);
    else if (g_str_equal (line, "quit\n"))
      return printf ("last words") < 0;
    else
      printf ("%s", line);
  return 0;
}
