/* What the engines' trainers share: commands, and files that are arrays. A failure ends the
 * program.
 */
#pragma once

#include <qipan.h>

/* The widest vector that this processor has. */
typedef float Lanes __attribute__ ((vector_size (__BIGGEST_ALIGNMENT__), may_alias));
#define LANE_WIDTH ((int) (sizeof (Lanes) / sizeof (float)))

typedef struct
{
  const char *name;
  int n_arguments; /* at least */
  void (*run) (char **arguments);
  const char *usage;
} TrainingCommand;

/* @commands ends with a NULL name. Returns the exit status. */
int run_training (const TrainingCommand *commands, int argc, char **argv);

G_NORETURN void give_up (const char *subject, const char *problem);

gconstpointer map_file (const char *path, gsize item_size, gsize *n_items);

/* All that are in the files of @paths, which ends with NULL. */
GArray *read_items (char **paths, guint item_size);

/* To standard output. */
void write_items (gconstpointer items, gsize item_size, gsize n_items);

double read_number (const char *text);
