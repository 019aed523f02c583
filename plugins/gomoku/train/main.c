#include "train.h"

int
main (int argc, char **argv)
{
  static const TrainingCommand commands[] = {
    { "play", 4, run_play, "WEIGHTS|- COUNT NODES SEED > DATA" },
    { "fit", 4, run_fit, "CHECKPOINT EPOCHS RATE DATA… > WEIGHTS" },
    { NULL },
  };

  return run_training (commands, argc, argv);
}
