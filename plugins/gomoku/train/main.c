#include "train.h"

int
main (int argc, char **argv)
{
  static const TrainingCommand commands[] = {
    { "play", 4, run_play, "WEIGHTS|- COUNT NODES SEED > DATA" },
    { "fit", 4, run_fit, "WEIGHTS|- EPOCHS RATE DATA… > WEIGHTS" },
    { "calibrate", 3, run_calibrate, "GAMES NODES SEED" },
    { NULL },
  };

  return run_training (commands, argc, argv);
}
