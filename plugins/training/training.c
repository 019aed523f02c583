#include "training.h"

#include <stdio.h>
#include <stdlib.h>

void
give_up (const char *subject, const char *problem)
{
  g_printerr ("%s: %s\n", subject, problem);
  exit (EXIT_FAILURE);
}

/* A run that was cut short may have left part of an item at the end. */
gconstpointer
map_file (const char *path, gsize item_size, gsize *n_items)
{
  GError *error = NULL;
  GMappedFile *file = g_mapped_file_new (path, FALSE, &error);

  if (file == NULL)
    give_up (path, error->message);
  *n_items = g_mapped_file_get_length (file) / item_size;
  if (*n_items == 0)
    give_up (path, "it is too short");
  return g_mapped_file_get_contents (file);
}

GArray *
read_items (char **paths, guint item_size)
{
  GArray *items = g_array_new (FALSE, FALSE, item_size);

  for (gsize count; *paths != NULL; paths++)
    {
      gconstpointer more = map_file (*paths, item_size, &count);

      g_array_append_vals (items, more, (guint) count);
    }
  return items;
}

void
write_items (gconstpointer items, gsize item_size, gsize n_items)
{
  if (fwrite (items, item_size, n_items, stdout) != n_items)
    give_up ("standard output", "could not write");
}

double
read_number (const char *text)
{
  double number;

  if (!qp_text_to_number (text, &number) || number < 0)
    give_up (text, "this should be a number");
  return number;
}

int
run_training (const TrainingCommand *commands, int argc, char **argv)
{
  for (const TrainingCommand *command = commands; command->name != NULL; command++)
    if (argc >= 2 + command->n_arguments && g_str_equal (argv[1], command->name))
      {
        command->run (argv + 2);
        return fflush (stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
      }

  for (const TrainingCommand *command = commands; command->name != NULL; command++)
    g_printerr ("%s %s %s\n", argv[0], command->name, command->usage);
  return 2;
}
