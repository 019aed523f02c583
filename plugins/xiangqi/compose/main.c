#include "compose.h"

int
main (int argc, char **argv)
{
  static const TrainingCommand commands[] = {
    { "attacks", 2, run_attacks, "POSITIONS SEED > PUZZLES" },
    { "defences", 2, run_defences, "POSITIONS SEED > PUZZLES" },
    { "games", 2, run_games, "GAMES SEED > PUZZLES" },
    { "endings", 1, run_endings, "SEED > PUZZLES" },
    { "name", 2, run_name, "FEN MOVE…" },
    { NULL },
  };

  return run_training (commands, argc, argv);
}
