/* A child for the tests. It first prints its arguments, and then obeys lines of input.
 * After --transcript it instead goes through its arguments, and then exits:
 *
 *   >TEXT  waits for a line that starts so    ~MS    sleeps
 *   <TEXT  says it                            @PATH  makes that file
 *   !TEXT  says it on standard error          0      says its argv[0] */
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

static int
follow_transcript (char **words)
{
  char line[4096];

  for (char **step = words + 2; *step != NULL && fflush (NULL) == 0; step++)
    if (**step == '>')
      do
        if (fgets (line, sizeof line, stdin) == NULL)
          return 1;
      while (!g_str_has_prefix (line, *step + 1));
    else if (**step == '~')
      g_usleep (1000 * g_ascii_strtoull (*step + 1, NULL, 10));
    else if (**step == '@')
      g_file_set_contents (*step + 1, "", 0, NULL);
    else
      fprintf (**step == '!' ? stderr : stdout, "%s\n", **step == '0' ? words[0] : *step + 1);
  return 0;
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

  if (g_strcmp0 (words[1], "--transcript") == 0)
    return follow_transcript (words);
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
