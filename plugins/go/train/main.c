#include "train.h"

int
main (int argc, char **argv)
{
  static const TrainingCommand commands[] = {
    { "label", 3, run_label, "TEACHER GAMES SEED > SAMPLES" },
    { "predict", 2, run_predict, "GAMES COUNT [KATAGO-NETWORK]" },
    { "judge", 3, run_judge, "GAMES KOMI area|territory [KATAGO-NETWORK]" },
    { NULL },
  };

  return run_training (commands, argc, argv);
}
