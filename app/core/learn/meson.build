# Puzzles and lessons: reading them, and judging an attempt at one.
uses = [core_study]
sources = files(
  'qp-answer-key.c',
  'qp-judge.c',
  'qp-lesson.c',
  'qp-problem-set.c',
  'qp-problem.c',
  'qp-prover.c',
  'qp-puzzle-marks.c',
  'qp-puzzle-words.c',
  'qp-puzzle.c',
)
