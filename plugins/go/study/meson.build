go_study_sources = files(
  'life-and-death.c',
  'reasons.c',
  'solver/arena.c',
  'solver/fight.c',
  'solver/proof.c',
  'solver/solver.c',
  'study.c',
)
