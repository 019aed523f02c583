# What each person has learnt, and the opponent that follows their results.
uses = [core_settings, core_study]
sources = files(
  'qp-followed-game.c',
  'qp-glicko.c',
  'qp-mistakes.c',
  'qp-opponent.c',
  'qp-people.c',
  'qp-progress-files.c',
  'qp-progress.c',
  'qp-puzzle-choice.c',
  'qp-standing.c',
  'qp-syllabus.c',
)
