executable('rate-puzzles', 'difficulty.c', 'rate-puzzles.c', 'trial.c', dependencies: [core, libm], build_by_default: false)
