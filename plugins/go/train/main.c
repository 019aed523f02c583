#include "train.h"

int
main (int argc, char **argv)
{
  static const TrainingCommand commands[] = {
    { "encode", 0, run_encode, "< TURNS > PLANES" },
    { "judge", 1, run_judge, "SIZE < PLANES > LOGITS" },
    { "play", 3, run_play, "SIZE COUNT SEED > GAMES" },
    { NULL },
  };

  return run_training (commands, argc, argv);
}
