#include "train.h"

#include <stdlib.h>

static const struct
{
  const char *name;
  int n_arguments;
  void (*run) (char **arguments);
  const char *usage;
} commands[] = {
  { "sample", 3, run_sample, "GAMES COUNT SEED > SAMPLES" },
  { "ask", 1, run_ask, "SAMPLES | TEACHER" },
  { "label", 1, run_label, "SAMPLES < ANSWERS > DATA" },
  { "play", 4, run_play, "GAMES COUNT NODES SEED > DATA" },
  { "fit", 5, run_fit, "OLD-WEIGHTS|- EPOCHS RATE RESULT-SHARE DATA… > WEIGHTS" },
  { "book", 1, run_book, "GAMES > BOOK" },
};

static G_NORETURN void
fail (const char *subject, const char *problem)
{
  g_printerr ("xiangqi-train: %s: %s\n", subject, problem);
  exit (EXIT_FAILURE);
}

/* A run that was cut short may have left part of an item at the end. */
gconstpointer
map_file (const char *path, gsize item_size, gsize *n_items)
{
  GError *error = NULL;
  GMappedFile *file = g_mapped_file_new (path, FALSE, &error);

  if (file == NULL)
    fail (path, error->message);
  *n_items = g_mapped_file_get_length (file) / item_size;
  if (*n_items == 0)
    fail (path, "it is too short");
  return g_mapped_file_get_contents (file);
}

void
write_items (gconstpointer items, gsize item_size, gsize n_items)
{
  if (fwrite (items, item_size, n_items, stdout) != n_items)
    fail ("standard output", "could not write");
}

double
read_number (const char *text)
{
  double number;

  if (!qp_text_to_number (text, &number) || number < 0)
    fail (text, "this should be a number");
  return number;
}

int
main (int argc, char **argv)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (argc >= 2 + commands[i].n_arguments && g_str_equal (argv[1], commands[i].name))
      {
        commands[i].run (argv + 2);
        return fflush (stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
      }

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_printerr ("xiangqi-train %s %s\n", commands[i].name, commands[i].usage);
  return 2;
}
