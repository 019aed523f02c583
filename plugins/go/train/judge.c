#include "train.h"

#include "ai/network.h"

#include <stdio.h>

void
run_judge (char **arguments)
{
  QpGrid grid = { (int) read_number (arguments[0]), (int) read_number (arguments[0]) };
  gint64 begun = g_get_monotonic_time (), loading, running = 0;
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  gsize n_points = (gsize) qp_grid_count (grid);
  guint32 planes[MAX_POINTS];
  Opinion opinion;
  int count = 0;

  loading = g_get_monotonic_time () - begun;
  if (grid.rows < MIN_SIZE || grid.rows > MAX_SIZE)
    g_error ("There is no such size");

  for (; fread (planes, sizeof *planes, n_points, stdin) == n_points; count++)
    {
      begun = g_get_monotonic_time ();
      network_run (network, grid, planes, &opinion);
      running += g_get_monotonic_time () - begun;
      write_items (opinion.policy, sizeof (float), n_points);
    }
  g_printerr ("C: %.1f ms to load, %.3f ms an evaluation\n", (double) loading / 1000,
              (double) running / 1000 / MAX (count, 1));
}
