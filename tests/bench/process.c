/* Measures the real program from outside, beside an empty GTK window: start-up, memory and idling.
 * Usage: bench-process EMPTY-WINDOW QIPAN [start-only], on a display of its own. */
#include "config.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <gio/gio.h>
#include <stdlib.h>

enum
{
  N_RUNS = 41,
  PROBE_X = 470,
  PROBE_Y = 352,
  PROBE_SIZE = 24,
  IDLE_SECONDS = 10,
  PLAY_SECONDS = 8
};

static const char *const games[] = { "go", "gomoku", "xiangqi" };

typedef struct
{
  const char *label;
  const char *argv[4];
  double times[N_RUNS];
} Subject;

/* How many pixels of a patch near the middle of the window are not the screen's black; or, with
 * @wood, how many are the colour of wood. */
static int
count_pixels (Display *display, gboolean wood)
{
  XImage *image = XGetImage (display, DefaultRootWindow (display), PROBE_X, PROBE_Y, PROBE_SIZE,
                             PROBE_SIZE, AllPlanes, ZPixmap);
  int count = 0;

  for (int i = 0; i < PROBE_SIZE * PROBE_SIZE; i++)
    {
      unsigned long pixel = XGetPixel (image, i % PROBE_SIZE, i / PROBE_SIZE) & 0xffffff;

      count += wood ? pixel >> 16 > (pixel & 0xff) + 60 : pixel != 0;
    }
  XDestroyImage (image);
  return count;
}

/* Returns once the window is on the screen, with a board in it if @wood. */
static GSubprocess *
launch (Display *display, const char *const *argv, gboolean wood, double *milliseconds)
{
  g_autoptr (GError) error = NULL;
  gint64 start = g_get_monotonic_time ();
  GSubprocess *process = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_NONE, &error);

  g_assert_no_error (error);
  /* Looking at the screen takes time from the subject, so it starts only once there is a window. */
  for (XEvent event = { 0 }; event.type != MapNotify;)
    XNextEvent (display, &event);
  while (count_pixels (display, wood) == 0)
    {
      g_assert_cmpint (g_get_monotonic_time () - start, <, 20 * G_TIME_SPAN_SECOND);
      g_usleep (1000);
    }
  *milliseconds = (double) (g_get_monotonic_time () - start) / 1000;
  return process;
}

static void
end (Display *display, GSubprocess *process)
{
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
  g_object_unref (process);
  while (count_pixels (display, FALSE) > 0)
    g_usleep (1000);
  g_usleep (50000);
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* The subjects take turns, so that a busy moment touches them all. The first round warms caches. */
static void
measure_start (Display *display, Subject *subjects, int n_subjects)
{
  for (int run = -1; run < N_RUNS; run++)
    for (int i = 0; i < n_subjects; i++)
      end (display, launch (display, subjects[i].argv, i > 0, &subjects[i].times[MAX (run, 0)]));

  for (int i = 0; i < n_subjects; i++)
    {
      qsort (subjects[i].times, N_RUNS, sizeof (double), compare_times);
      g_print ("start, %s: %.1f ms, %.2f times the empty window\n", subjects[i].label,
               subjects[i].times[N_RUNS / 2],
               subjects[i].times[N_RUNS / 2] / subjects[0].times[N_RUNS / 2]);
    }
}

static double
read_status (const char *folder, const char *key)
{
  g_autofree char *path = g_build_filename (folder, "status", NULL);
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL)
           ? g_ascii_strtod (strstr (text, key) + strlen (key), NULL)
           : 0;
}

static double
get_peak_megabytes (GSubprocess *process)
{
  g_autofree char *folder = g_build_filename ("/proc", g_subprocess_get_identifier (process), NULL);

  return read_status (folder, "VmHWM:") / 1024;
}

static double
count_sleeps (GSubprocess *process)
{
  g_autofree char *tasks =
    g_build_filename ("/proc", g_subprocess_get_identifier (process), "task", NULL);
  g_autoptr (GDir) dir = g_dir_open (tasks, 0, NULL);
  double count = 0;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *folder = g_build_filename (tasks, name, NULL);

      count += read_status (folder, "\nvoluntary_ctxt_switches:");
    }
  return count;
}

/* GLib keeps a spare thread for 15 seconds, and its end is a wake-up. */
static double
count_wake_ups (GSubprocess *process)
{
  double before;

  g_usleep (18 * G_TIME_SPAN_SECOND);
  before = count_sleeps (process);
  g_usleep (IDLE_SECONDS * G_TIME_SPAN_SECOND);
  return count_sleeps (process) - before;
}

static void
set_level (const char *side, int level)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
    bus, QP_APP_ID, "/io/github/qipan/Qipan/window/1", "org.gtk.Actions", "Activate",
    g_variant_new_parsed ("('set-level', [<(%s, %i)>], @a{sv} {})", side, level), NULL,
    G_DBUS_CALL_FLAGS_NONE, -1, NULL, &error);

  g_assert_no_error (error);
  g_assert_nonnull (reply);
}

static void
set_levels (int level)
{
  set_level ("black", level);
  set_level ("white", level);
  set_level ("red", level);
}

static void
measure_running (Display *display, const Subject *subjects)
{
  double unused;
  GSubprocess *process = launch (display, subjects[0].argv, FALSE, &unused);
  double wake_ups = count_wake_ups (process);
  double baseline = get_peak_megabytes (process);

  g_print ("memory, empty window: %.1f MB\nidle, empty window: %.0f wake-ups in %d s\n", baseline,
           wake_ups, IDLE_SECONDS);
  end (display, process);

  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      process = launch (display, subjects[1 + i].argv, TRUE, &unused);
      set_levels (5);
      g_usleep (PLAY_SECONDS * G_TIME_SPAN_SECOND);
      g_print ("memory, %s, level 5 on both sides: +%.1f MB at the peak\n", games[i],
               get_peak_megabytes (process) - baseline);

      set_levels (0);
      if (i == 0)
        g_print ("idle, in a game: %.0f wake-ups in %d s\n", count_wake_ups (process),
                 IDLE_SECONDS);
      end (display, process);
    }
}

int
main (int argc, char **argv)
{
  Display *display = XOpenDisplay (NULL);
  Subject subjects[2 + G_N_ELEMENTS (games)] = { 0 };

  g_assert_true (argc >= 3 && display != NULL);

  XSelectInput (display, DefaultRootWindow (display), SubstructureNotifyMask);
  XSync (display, False);

  subjects[0] = (Subject){ "empty window", { argv[1] } };
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    subjects[1 + i] = (Subject){ games[i], { argv[2], "--game", games[i] } };
  subjects[1 + G_N_ELEMENTS (games)] = (Subject){ "start page", { argv[2] } };

  measure_start (display, subjects, G_N_ELEMENTS (subjects));
  if (argc == 3)
    measure_running (display, subjects);
  XCloseDisplay (display);
  return 0;
}
