/* Composes puzzles, and prints each as soon as it is proved. */
#include "compose.h"

#include <stdlib.h>

int
main (int argc, char **argv)
{
  g_autoptr (PuzzleSet) set = NULL;
  guint64 numbers[3];
  QpRandom random;

  for (int i = 0; i < 3; i++)
    if (argc < 4 || !g_ascii_string_to_unsigned (argv[i + 1], 10, 0, G_MAXINT, &numbers[i], NULL))
      {
        g_printerr ("Usage: go-compose SEED ENCLOSURES FIGHTS [SUBJECT…] > puzzles.sgf\n");
        return EXIT_FAILURE;
      }

  set = puzzle_set_new ((const char *const *) argv + 4);
  random.state = numbers[0];
  compose_enclosures (set, &random, (int) numbers[1]);
  compose_fights (set, &random, (int) numbers[2]);
  return EXIT_SUCCESS;
}
