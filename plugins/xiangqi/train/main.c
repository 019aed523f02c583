#include "train.h"

int
main (int argc, char **argv)
{
  static const TrainingCommand commands[] = {
    { "sample", 3, run_sample, "GAMES COUNT SEED > SAMPLES" },
    { "ask", 1, run_ask, "SAMPLES | TEACHER" },
    { "label", 1, run_label, "SAMPLES < ANSWERS > DATA" },
    { "play", 5, run_play, "WEIGHTS GAMES COUNT NODES SEED [usual|sharp|composed] > DATA" },
    { "endings", 2, run_endings, "COUNT SEED > DATA" },
    { "calibrate", 1, run_calibrate, "DATA…" },
    { "fit", 5, run_fit, "OLD-WEIGHTS|- EPOCHS RATE HINDSIGHT DATA… > WEIGHTS" },
    { "book", 1, run_book, "GAMES > BOOK" },
    { "tables", 1, run_tables, "ENDING… > TABLES" },
    { NULL },
  };

  return run_training (commands, argc, argv);
}
