/* bench-records [PEER…]: how long large files take to read, and how much memory. PEER is a command
 * that is given a file's path, parses it as SGF, and prints the milliseconds that the parsing took.
 */
#include "generate.h"
#include "qp-test.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define N_RUNS 3

/* From /proc, since getrusage() would count what the parent had before the exec. */
static double
get_peak_megabytes (void)
{
  g_autofree char *status = qp_test_read ("/proc/self/status");

  return g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL) * 1024 / 1e6;
}

/* The child: prints the milliseconds and the megabytes. */
static int
measure (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  const QpRegistry *registry = qp_registry_get_default ();
  double before = get_peak_megabytes ();
  gint64 start = g_get_monotonic_time ();
  g_autoptr (QpRecord) record = qp_import_file (registry, file, NULL, NULL, NULL);
  double milliseconds = (double) (g_get_monotonic_time () - start) / 1000;

  g_print ("%.1f %.1f %d\n", milliseconds, get_peak_megabytes () - before, record != NULL);
  return EXIT_SUCCESS;
}

/* The numbers that the quickest of a few runs prints. FALSE if the command fails. */
static gboolean
run (char **command, const char *path, double best[3])
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;

  g_strv_builder_addv (builder, (const char **) command);
  g_strv_builder_add (builder, path);
  words = g_strv_builder_end (builder);
  best[0] = G_MAXDOUBLE;

  for (int i = 0; i < N_RUNS; i++)
    {
      g_autofree char *output = NULL;
      char *rest;
      int status;

      if (!g_spawn_sync (NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                         NULL, &output, NULL, &status, NULL)
          || !g_spawn_check_wait_status (status, NULL))
        return FALSE;
      rest = output;
      if (g_ascii_strtod (output, NULL) < best[0])
        for (int n = 0; n < 3; n++)
          best[n] = g_ascii_strtod (rest, &rest);
    }
  return TRUE;
}

/* Takes @path. */
static void
report (char *self, char **peer, const char *label, char *path)
{
  double ours[3] = { 0 }, theirs[3];
  GStatBuf info = { 0 };
  double megabytes;

  g_stat (path, &info);
  megabytes = (double) info.st_size / 1e6;
  g_assert_true (run ((char *[]){ self, "--measure", NULL }, path, ours));
  g_print ("%s, %.1f MB: %s in %.0f ms, %.1f ms a MB; memory %.1f times the file", label, megabytes,
           ours[2] > 0 ? "read" : "refused", ours[0], ours[0] / megabytes, ours[1] / megabytes);

  if (peer != NULL && *peer != NULL && run (peer, path, theirs))
    g_print ("; the peer takes %.0f ms, %.1f times as long", theirs[0], theirs[0] / ours[0]);
  else if (peer != NULL && *peer != NULL)
    g_print ("; the peer fails");
  g_print ("\n");
  g_remove (path);
  g_free (path);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--measure"))
    return measure (argv[2]);

  report (argv[0], argv + 1, "collection", generate_collection (5));
  report (argv[0], NULL, "collection", generate_collection (20));
  report (argv[0], NULL, "collection", generate_collection (50));
  report (argv[0], argv + 1, "joseki tree", generate_joseki (60000));
  report (argv[0], NULL, "100,000 nested variations", generate_nest (100000));
  report (argv[0], NULL, "a game past the limit on nodes", generate_nest (2600000));
  report (argv[0], NULL, "a file past the limit on nodes", generate_collection (250));
  return EXIT_SUCCESS;
}
